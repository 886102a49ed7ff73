// Looking things up: in an array of kernels at an index that is known only at run time, and in a map. A map
// holds a pointer to a table, which points to each entry that is known to be in it.
#include "analyzer/host/path.h"

// Keys that are numbers lie below this, and those that are string literals above.
static const int64_t FIRST_TEXT_KEY = (int64_t)1 << 34;

enum { MAX_CHOICES = 64 };

// The code that a cell points to, or that a map's entry does.
static const Region *code_in(const Path *path, const Region *table, const Cell *cell) {
    const Region *region = path_region(path, cell->value.one);
    const bool is_map = table->usage && table->usage->is_map;
    for (uint32_t i = 0; is_map && region && i < region->cell_count; i++) {
        const Region *inner = path_region(path, region->cells[i].value.one);
        if (inner && inner->function) return inner;
    }
    return region && region->function ? region : NULL;
}

static bool is_worth_a_path(Path *path, const Region *code, int64_t key) {
    return code && key >= 0 && key < FIRST_TEXT_KEY &&
           (code->function->is_kernel || function_reaches_cuda(path->analysis, code->function));
}

// Gives each function that the address may lead to a path of its own. On that path the index is fixed, and
// so picks the same entry of any other table.
Scalar pick_entry(Machine *machine, const Region *table, Scalar address) {
    Path *path = machine->context;
    if (!address.term || !table->cell_count || table->cell_count > MAX_CHOICES ||
        region_find(table, (int64_t)address.fingerprint, table->cells[0].size))
        return address;
    const Scalar settled = symbols_settle(path->symbols, address);
    if (settled.certainty == EXACT)
        return region_find(table, settled.number, table->cells[0].size) ? settled : address;
    int64_t base = 0;
    int64_t stride = 0;
    const Scalar index = symbols_index_in(path->symbols, address, &base, &stride);
    int64_t asked = 0;
    for (uint32_t i = 0; i < table->cell_count; i++) {
        const Region *code = code_in(path, table, &table->cells[i]);
        if (!is_worth_a_path(path, code, table->cells[i].key)) continue;
        const int64_t entry = table->cells[i].key / stride - base / stride;
        const IrNode *name = code->provenance.allocated.node;
        asked++;
        const bool is_only_one_left = entry == asked - 1 && scalar_is(table->size, asked * stride);
        const Question question = {.test = name,
                                   .branch = name,
                                   .has_preference = true,
                                   .preferred = true,
                                   .insists = is_only_one_left};
        if (explorer_decide(path->machine, path_binary(path, OP_EQUAL, index, scalar_exact(entry)),
                            &question))
            return path_binary(path, OP_ADD, scalar_pointer(address.region),
                               scalar_exact(base + entry * stride));
    }
    return address;
}

static Region *table_of(Path *path, const IrNode *node, Value map) {
    Region *table = path_region(path, machine_load(path->machine, node, map, &IR_ADDRESS).one);
    if (table && table->usage && table->usage->is_map) return table;
    table = memory_allocate(path->memory, SPACE_PAGEABLE, size_unknown());
    path_usage(path, table)->is_map = true;
    table->created_at = 0; // As old as the map, so a loop that is being run did not make it.
    machine_write(path->machine, NULL, path_region(path, map.one), map.one, &IR_ADDRESS,
                  value_uniform(scalar_pointer(table->id)));
    return table;
}

// Where the key's entry is in the table, if that is exact. Equal literals are one region.
static Scalar slot_of(Path *path, const Region *table, Scalar key) {
    const Region *text = path_region(path, key);
    if (text) {
        const IrNode *origin = text->provenance.allocated.node;
        return origin && origin->kind == IR_STRING && !key.fingerprint
                   ? scalar_exact(FIRST_TEXT_KEY + text->id * IR_ADDRESS.size)
                   : size_unknown();
    }
    const Scalar offset =
        path_binary(path, OP_MULTIPLY, symbols_settle(path->symbols, key), scalar_exact(IR_ADDRESS.size));
    const Scalar slot =
        pick_entry(path->machine, table, path_binary(path, OP_ADD, scalar_pointer(table->id), offset));
    return slot.number < FIRST_TEXT_KEY ? slot : size_unknown();
}

static Region *entry_for(Path *path, Region *table, Scalar key, bool *is_new) {
    const Scalar slot = slot_of(path, table, key);
    if (slot.certainty != EXACT) return NULL;
    const Cell *cell = region_find(table, slot.number, (uint32_t)IR_ADDRESS.size);
    *is_new = !cell;
    if (cell) return path_region(path, cell->value.one);
    Region *entry = memory_allocate(path->memory, SPACE_PAGEABLE, size_unknown());
    entry->created_at = table->created_at;
    region_set(path->memory, table, slot.number, &IR_ADDRESS, scalar_pointer(entry->id));
    return entry;
}

// A call that the lowering has packed is given the map first. A lookup then has its key, as a scalar, and
// gives the entry. An insertion has the offset and the size of a value, then each key and its value's
// address.
bool path_map_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    // Asking for the end changes nothing.
    if (!node->packed)
        return g_str_has_suffix(node->function->name, "map::end") && node->type->kind == TYPE_VOID;
    if (!operands[0].one.region) return false;
    Region *table = table_of(path, node, operands[0]);
    bool is_new = false;
    if (node->count == 2) {
        const Region *entry = entry_for(path, table, operands[1].one, &is_new);
        if (entry) *result = scalar_pointer(entry->id);
        return entry != NULL;
    }
    for (uint32_t i = 3; i + 1 < node->count; i += 2) {
        Region *entry = entry_for(path, table, operands[i].one, &is_new);
        const Region *source = path_region(path, operands[i + 1].one);
        if (!entry || !source) return false;
        if (is_new)
            region_copy(path->memory, entry, operands[1].one.number, source, 0, operands[2].one.number);
    }
    return true;
}
