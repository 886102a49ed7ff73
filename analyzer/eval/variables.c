#include "analyzer/eval/variables.h"

#include "analyzer/ir/query.h"

// Where an address lies in the variable, or -1.
static int64_t offset_in(const IrVariable *variable, const IrNode *address) {
    address = ir_without_conversions(address);
    if (address->kind == IR_VARIABLE) return address->variable == variable ? 0 : -1;
    const bool is_element = address->kind == IR_INDEX && address->children[1]->kind == IR_INTEGER;
    const int64_t start =
        is_element || address->kind == IR_FIELD ? offset_in(variable, address->children[0]) : -1;
    if (start < 0) return -1;
    return start + (is_element ? address->children[1]->number * address->number : address->field->offset);
}

typedef struct {
    Memory *memory;
    Region *region;
} Seeding;

// The cell has no time of change, so that a loop which first reads it isn't taken to have written it.
static void seed_function(const IrNode *node, void *context) {
    const Seeding *seeding = context;
    const IrNode *value = node->kind == IR_STORE ? ir_without_conversions(node->children[1]) : NULL;
    if (!value || value->kind != IR_FUNCTION) return;
    const int64_t offset = offset_in(seeding->region->provenance.variable, node->children[0]);
    if (offset < 0) return;
    Region *code = memory_allocate(seeding->memory, SPACE_CODE, size_unknown());
    code->function = value->function;
    code->provenance.allocated.node = value;
    region_insert(seeding->region, offset, (uint32_t)IR_ADDRESS.size)->value =
        value_uniform(scalar_pointer(code->id));
}

Region *variable_region(IrProgram *program, Memory *memory, const IrVariable *variable) {
    const bool is_new = !g_hash_table_contains(memory->globals, variable);
    Region *region = memory_global(memory, variable);
    const IrType *element = variable->type;
    while (element->kind == TYPE_ARRAY) element = element->element;
    const bool may_hold_function = is_new && variable->storage != STORAGE_HOST && variable->initializer &&
                                   (element->kind == TYPE_POINTER || element->kind == TYPE_RECORD);
    const IrNode *body = may_hold_function ? ir_body(program, variable->initializer) : NULL;
    if (body) ir_walk(body, seed_function, &(Seeding){memory, region});
    return region;
}
