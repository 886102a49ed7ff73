// Loads and stores. Memory that the machine owns is handled here, and the rest goes to the world.
#include "analyzer/eval/machine.h"

#include "analyzer/eval/contents.h"

#include <string.h>

static Region *take(Machine *machine, Region *region) {
    region->owner = machine;
    region->holders = machine->active;
    return region;
}

static MemorySpace own_space(const Machine *machine) {
    return machine_is_host(machine) ? SPACE_PAGEABLE : SPACE_LOCAL;
}

Region *machine_own(Machine *machine, Scalar size) {
    return take(machine, memory_reuse(machine->memory, own_space(machine), size));
}

Region *machine_local(Machine *machine, const IrVariable *variable) {
    Region **slot = &machine->frame->slots[variable->slot];
    if (!*slot) {
        const Scalar size = variable->type->size ? scalar_exact(variable->type->size) : size_unknown();
        *slot = machine_is_host(machine) && variable->is_exposed
                    ? take(machine, memory_allocate(machine->memory, own_space(machine), size))
                    : machine_own(machine, size);
        (*slot)->provenance.name = variable->name;
        (*slot)->provenance.variable = variable;
    }
    return *slot;
}

static bool is_array_element(const IrNode *node) {
    if (!node || !node->count || node->kind < IR_LOAD || node->kind > IR_COPY) return true;
    for (node = node->children[0]; node->kind == IR_FIELD;) node = node->children[0];
    return node->kind == IR_INDEX || node->kind == IR_UNARY;
}

typedef struct {
    int64_t key;
    uint32_t size;
    bool is_pointer;
} Alias;

static bool may_alias(const Cell *cell, const void *context) {
    const Alias *alias = context;
    return cell->size == alias->size && (cell->value.one.region != 0) == alias->is_pointer &&
           !fingerprint_is_constant((uint64_t)cell->key - (uint64_t)alias->key);
}

Value machine_read(Machine *machine, const IrNode *node, Region *region, Scalar offset, const IrType *type) {
    const Cell *cell = region_find(region, (int64_t)offset.fingerprint, (uint32_t)type->size);
    if (cell && cell->is_real == (type->kind == TYPE_REAL)) return cell->value;
    if (!cell && region->is_zeroed && (offset.certainty == EXACT || !region->cell_count))
        return value_uniform(scalar_exact(0));
    region->is_untracked |= offset.certainty != EXACT;
    const Value value = machine->world->invent(machine, node, type, region);
    // Reading it again must give the same unknown.
    if (!cell && !value.lanes && (machine_is_host(machine) || region->is_uniform) && type->size) {
        Cell *kept = region_insert(region, (int64_t)offset.fingerprint, (uint32_t)type->size);
        kept->value = value;
        kept->is_real = type->kind == TYPE_REAL;
    }
    return value;
}

static Cell *cell_to_write(Machine *machine, const IrNode *node, Region *region, Scalar offset,
                           const IrType *type, bool is_pointer) {
    const Alias alias = {(int64_t)offset.fingerprint, (uint32_t)type->size, is_pointer};
    const bool has_unknown_keys =
        region->cell_count && (!fingerprint_is_constant((uint64_t)region->cells[0].key) ||
                               !fingerprint_is_constant((uint64_t)region->cells[region->cell_count - 1].key));
    if (!fingerprint_is_constant(offset.fingerprint) || has_unknown_keys)
        region_forget_if(region, may_alias, &alias);
    if (is_array_element(node)) {
        region->indexed_at = machine->memory->clock;
        region->indexed_size = alias.size;
        region->indexed_pointer = is_pointer;
    }
    Cell *cell = region_find(region, alias.key, alias.size);
    if (!cell) {
        cell = region_insert(region, alias.key, alias.size);
        if (region->is_zeroed) cell->value.one = scalar_exact(0);
    }
    journal_note(machine, region, cell);
    cell->is_real = type->kind == TYPE_REAL;
    return cell;
}

void machine_write(Machine *machine, const IrNode *node, Region *region, Scalar offset, const IrType *type,
                   Value value) {
    if (!type->size || !machine->count) return;
    if (machine->count == 1) value = value_uniform(machine_first(machine, value));
    if (machine_is_host(machine) && node && (node->kind == IR_STORE || node->kind == IR_UPDATE) &&
        node->children[0]->kind != IR_VARIABLE)
        contents_note_value(region, node->children[1]);
    // Making room may drop the very cell that the value was read from.
    if (value.lanes &&
        (offset.certainty != EXACT || !region_find(region, offset.number, (uint32_t)type->size)))
        value = machine_keep(machine, value);
    Cell *cell = cell_to_write(machine, node, region, offset, type, value.one.region != 0);
    if (!value.lanes && !cell->value.lanes && memcmp(&cell->value.one, &value.one, sizeof(Scalar)) == 0 &&
        cell->changed_at)
        return;
    cell->changed_at = memory_note_change(machine->memory, region);
    if (!value.lanes &&
        (machine->count == machine->width || lanes_within(&region->holders, &machine->active))) {
        g_clear_pointer(&cell->value.lanes, g_free);
        cell->value.one = value.one;
        return;
    }
    if (value.lanes && machine->count == machine->width && !cell->value.lanes)
        cell->value = (Value){.lanes = g_new(Scalar, machine->width)};
    Scalar *lanes = cell_spread(machine, cell);
    if (value.lanes && machine->count == machine->width)
        memmove(lanes, value.lanes, machine->width * sizeof(Scalar));
    else
        FOR_EACH_LANE(machine, lane) lanes[lane] = *value_at(&value, lane);
    machine->steps += machine->count / 2;
}

static Region *owned_region(const Machine *machine, const Scalar *address) {
    Region *region = memory_region(machine->memory, address->region);
    return region && region->owner == machine ? region : NULL;
}

bool machine_is_outside(const Machine *machine, const Scalar *address, const IrType *type) {
    const Scalar size = memory_region(machine->memory, address->region)->size;
    return address->certainty == EXACT && size.certainty == EXACT &&
           (address->number < 0 || address->number > size.number - type->size);
}

static bool is_inside(Machine *machine, const IrNode *node, const Value *address, uint32_t lane,
                      const IrType *type, bool writes) {
    if (!machine_is_outside(machine, value_at(address, lane), type)) return true;
    if (machine->world->overrun) machine->world->overrun(machine, node, address, lane, type, writes);
    return false;
}

static bool all_owned(const Machine *machine, const Value *address) {
    FOR_EACH_LANE(machine, lane)
    if (!owned_region(machine, value_at(address, lane))) return false;
    return true;
}

Value machine_load(Machine *machine, const IrNode *node, Value address, const IrType *type) {
    if (!machine->count) return address;
    Scalar first = machine_first(machine, address);
    Region *region = owned_region(machine, &first);
    if (!region || (address.lanes && !all_owned(machine, &address)))
        return machine->world->load(machine, node, address, type);
    if (first.term && machine->world->pick) first = machine->world->pick(machine, region, first);
    if (machine_is_uniform(machine, &address))
        return is_inside(machine, node, &address, machine->ids[0], type, false)
                   ? machine_read(machine, node, region, first, type)
                   : machine_opaque(machine);
    const Value result = machine_opaque(machine);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *at = &address.lanes[lane];
        const Cell *cell =
            region_find(owned_region(machine, at), (int64_t)at->fingerprint, (uint32_t)type->size);
        if (is_inside(machine, node, &address, lane, type, false) && cell &&
            cell->is_real == (type->kind == TYPE_REAL))
            result.lanes[lane] = *value_at(&cell->value, lane);
    }
    return result;
}

// Each lane stores to a place of its own choosing.
static void scatter(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value) {
    value = machine_keep(machine, value);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *at = &address.lanes[lane];
        Region *region = owned_region(machine, at);
        if (!is_inside(machine, node, &address, lane, type, true)) continue;
        if (at->certainty != EXACT || region->cell_count > WARP_LANES) {
            region_forget_all(region);
            region->is_uniform = false;
            continue;
        }
        Cell *cell = cell_to_write(machine, node, region, *at, type, false);
        cell->changed_at = memory_note_change(machine->memory, region);
        cell_spread(machine, cell)[lane] = *value_at(&value, lane);
    }
    machine->steps += 4 * (int64_t)machine->count;
}

void machine_store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value) {
    if (!machine->count || !type->size) return;
    const Scalar first = machine_first(machine, address);
    Region *region = owned_region(machine, &first);
    if (!region || (address.lanes && !all_owned(machine, &address)))
        machine->world->store(machine, node, address, type, value);
    else if (!machine_is_uniform(machine, &address))
        scatter(machine, node, address, type, value);
    else if (is_inside(machine, node, &address, machine->ids[0], type, true))
        machine_write(machine, node, region, first, type, value);
}

static void check_whole(Machine *machine, const IrNode *node, const Value *address, const IrType *type,
                        bool writes) {
    FOR_EACH_LANE(machine, lane)
    if (!owned_region(machine, value_at(address, lane)) ||
        !is_inside(machine, node, address, lane, type, writes) || !address->lanes)
        return;
}

// Forgets what a large store covers; NULL if the cells there aren't the machine's to change.
static Region *overwrite(Machine *machine, const IrNode *node, Value address, int64_t bytes) {
    const Scalar first = machine_first(machine, address);
    Region *region = memory_region(machine->memory, first.region);
    if (!owned_region(machine, &first)) machine->world->touch(machine, node, address, bytes, true);
    if (!region || (region->owner != machine && !machine_is_host(machine))) return NULL;
    const bool is_placed = first.certainty == EXACT && machine_is_uniform(machine, &address);
    region_forget(region, is_placed ? first.number : INT64_MIN, is_placed ? bytes : -1);
    return is_placed ? region : NULL;
}

void machine_copy(Machine *machine, const IrNode *node, Value to, Value from, const IrType *type) {
    if (!machine->count) return;
    if (!ir_is_aggregate(type))
        machine_store(machine, node, to, type, machine_load(machine, node, from, type));

    for (uint32_t i = 0; i < type->leaf_count; i++) {
        const guint mark = machine->scratch_used;
        const IrLeaf *leaf = &type->leaves[i];
        const Value value =
            machine_load(machine, node, machine_offset(machine, from, leaf->offset), leaf->type);
        machine_store(machine, node, machine_offset(machine, to, leaf->offset), leaf->type, value);
        machine->scratch_used = mark;
    }
    if (type->leaves || !ir_is_aggregate(type)) return;

    check_whole(machine, node, &from, type, false);
    check_whole(machine, node, &to, type, true);
    const Scalar start = machine_first(machine, from);
    const Region *source = memory_region(machine->memory, start.region);
    if (!owned_region(machine, &start)) machine->world->touch(machine, node, from, type->size, false);
    if (source && source->id == machine_first(machine, to).region &&
        scalar_same(&start, value_at(&to, machine->ids[0])))
        return;
    Region *target = overwrite(machine, node, to, type->size);
    if (target && source && start.certainty == EXACT && machine_is_uniform(machine, &from) &&
        (machine_is_host(machine) || source->owner == machine) &&
        lanes_within(&target->holders, &machine->active))
        region_copy(machine->memory, target, machine_first(machine, to).number, source, start.number,
                    type->size);
}

void machine_zero(Machine *machine, const IrNode *node, Value address, const IrType *type) {
    if (!machine->count) return;
    const Scalar first = machine_first(machine, address);
    Region *region = owned_region(machine, &first);
    if (region && scalar_is(region->size, type->size) && !region->cell_count &&
        lanes_within(&region->holders, &machine->active)) {
        region->is_zeroed = true;
        return;
    }
    const Value zero = value_uniform(scalar_exact(0));
    if (!type->leaves) overwrite(machine, node, address, type->size);
    for (uint32_t i = 0; type->leaves && i < type->leaf_count; i++)
        machine_store(machine, node, machine_offset(machine, address, type->leaves[i].offset),
                      type->leaves[i].type, zero);
    // An empty container has no elements and a count of 0.
    for (int64_t offset = 0; type->library >= LIBRARY_LIST && offset < MIN(type->size, 2 * IR_SIZE.size);
         offset += IR_SIZE.size)
        machine_store(machine, node, machine_offset(machine, address, offset), &IR_SIZE, zero);
}
