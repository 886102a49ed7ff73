#include "analyzer/device/check/bases.h"

#include "analyzer/ir/query.h"

Base base_of(const Machine *machine, const AccessEvent *access) {
    const IrNode *node = access->instruction->place.node;
    const bool is_plain = node->kind >= IR_LOAD && node->kind <= IR_ZERO;
    Base base = {0};
    if (!node->count || (!is_plain && access->instruction->kind != ACCESS_ATOMIC)) return base;
    const IrNode *address = ir_without_conversions(node->children[node->kind == IR_COPY && !access->stored]);
    for (; address->kind == IR_INDEX || address->kind == IR_FIELD;
         address = ir_without_conversions(address->children[0]))
        base.steps |= (uint64_t)(address->kind == IR_INDEX ? address->number : address->field->offset);
    if (address->kind != IR_LOAD || address->type->kind != TYPE_POINTER || !ir_is_local(address->children[0]))
        return base;
    base.variable = address->children[0]->variable;
    const Region *holder = machine->frame->slots[base.variable->slot];
    const Cell *cell = holder ? region_find(holder, 0, (uint32_t)IR_ADDRESS.size) : NULL;
    base.value = cell ? &cell->value : NULL;
    return base;
}
