// A loop over the command line is cut short, and the variables that it sets are forgotten. One that is only
// ever given a constant or a number parsed from text follows from no other, and so may still have any value.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

typedef struct {
    const IrVariable *variable;
    bool is_parsed, is_computed;
} Assignments;

static bool is_parse(const IrNode *value) {
    return value->kind == IR_CALL && value->function->is_standard && value->count &&
           value->children[0]->type->kind == TYPE_POINTER && function_parses_number(value->function);
}

static void note_assignment(const IrNode *node, void *context) {
    Assignments *assignments = context;
    if (!ir_assigns_local(node) || node->children[0]->variable != assignments->variable) return;
    const IrNode *value = ir_without_conversions(node->children[1]);
    assignments->is_parsed |= is_parse(value);
    assignments->is_computed |= node->kind != IR_STORE || (value->kind != IR_INTEGER && !is_parse(value));
}

bool variable_is_option(const Machine *machine, const Region *region) {
    const IrVariable *variable = region->provenance.variable;
    const Frame *frame = machine->frame;
    if (!variable || variable->storage != STORAGE_LOCAL || variable->is_exposed ||
        variable->type->kind != TYPE_INTEGER || variable->slot < frame->function->parameter_count ||
        variable->slot >= frame->function->slot_count || frame->slots[variable->slot] != region)
        return false;
    Assignments assignments = {.variable = variable};
    ir_walk(frame->function->body, note_assignment, &assignments);
    return assignments.is_parsed && !assignments.is_computed;
}
