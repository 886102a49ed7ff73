#include "analyzer/device/execute/unseen.h"

#include "analyzer/ir/query.h"

static void touch_through(Execution *execution, Area *area, UnseenCause cause, const Value *pointer) {
    const GPtrArray *areas = execution->storage.areas;
    // The side that was left out didn't run on this path, so what is stored still holds.
    for (guint i = 0; cause != UNSEEN_READ && cause != UNSEEN_BRANCH && i < areas->len; i++) {
        Area *other = areas->pdata[i];
        if (area ? other == area : other->is_shared) other->forgotten_at = execution->log->len;
    }
    execution_emit(execution, &(Event){EVENT_UNSEEN, .unseen = {area, cause, pointer}});
}

void touch_unseen(Execution *execution, Area *area, UnseenCause cause) {
    touch_through(execution, area, cause, NULL);
}

bool escape_pointer(Execution *execution, Value pointer, UnseenCause cause) {
    Machine *machine = execution->machine;
    Region *region = memory_region(machine->memory, machine_first(machine, pointer).region);
    if (!region || (region->owner != machine && region->space >= SPACE_LOCAL)) return false;
    if (region->owner != machine) {
        touch_through(execution, storage_area(&execution->storage, region->id), cause, &pointer);
        return !region->provenance.allocated.node || region->provenance.allocated.node->kind != IR_STRING;
    }
    bool leads_out = false;
    for (uint32_t i = 0; i < region->cell_count; i++) {
        const Value held = region->cells[i].value;
        const Region *inner = memory_region(machine->memory, machine_first(machine, held).region);
        if (inner && inner->owner != machine) leads_out |= escape_pointer(execution, held, UNSEEN_CODE);
    }
    if (cause == UNSEEN_READ) return leads_out;
    region_forget_all(region);
    region->is_uniform = false;
    return leads_out;
}

bool escape_operands(Execution *execution, const IrNode *node, const Value *operands) {
    bool leads_out = false;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        if (type->kind != TYPE_POINTER) continue;
        const bool may_write = !type->element->is_const || node->kind != IR_CALL;
        leads_out |= escape_pointer(execution, operands[i], may_write ? UNSEEN_CODE : UNSEEN_READ);
        // A lambda names shared variables without capturing them.
        if (ir_is_lambda(type->element)) touch_unseen(execution, NULL, UNSEEN_CODE);
        leads_out |= ir_is_lambda(type->element);
    }
    return leads_out;
}

typedef struct {
    Execution *execution;
    UnseenCause cause;
    GHashTable *seen; // Functions and regions.
    bool is_in_callee;
} Mentions;

static void mention_region(Mentions *mentions, const Region *region) {
    Execution *execution = mentions->execution;
    const Machine *machine = execution->machine;
    if (!region || !g_hash_table_add(mentions->seen, (void *)region)) return;
    if (region->space == SPACE_SHARED)
        touch_unseen(execution, storage_area(&execution->storage, region->id), mentions->cause);
    for (uint32_t i = 0; region->owner == machine && i < region->cell_count; i++) {
        const Scalar *held = value_at(&region->cells[i].value, lanes_first(&region->holders));
        const IrVariable *variable = region->provenance.variable;
        if (variable && variable->type->kind == TYPE_POINTER && !held->region && held->marks & MARK_OPAQUE)
            touch_unseen(execution, NULL, mentions->cause);
        mention_region(mentions, memory_region(machine->memory, held->region));
    }
}

static void mention_node(const IrNode *node, void *context) {
    Mentions *mentions = context;
    const Machine *machine = mentions->execution->machine;
    if (node->kind == IR_VARIABLE && node->variable->storage >= STORAGE_SHARED)
        mention_region(mentions, memory_global(machine->memory, node->variable));
    if (ir_is_local(node) && !mentions->is_in_callee)
        mention_region(mentions, machine->frame->slots[node->variable->slot]);
    if (node->kind == IR_INDIRECT || node->loss) touch_unseen(mentions->execution, NULL, mentions->cause);
    if (node->kind != IR_CALL || !node->function->body || !g_hash_table_add(mentions->seen, node->function))
        return;
    Mentions callee = *mentions;
    callee.is_in_callee = true;
    ir_walk(node->function->body, mention_node, &callee);
}

void escape_mentioned(Execution *execution, const IrNode *code, UnseenCause cause) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ir_walk(code, mention_node, &(Mentions){execution, cause, seen, false});
}

void note_unknown_code(Execution *execution, const IrNode *node, GapReason reason, const char *name) {
    execution_emit(execution, &(Event){EVENT_UNKNOWN_CODE, node, .unknown = {reason, name}});
}
