#include "analyzer/device/check/spins.h"

#include "analyzer/cuda/ptx.h"
#include "analyzer/ir/query.h"

// Follows what a read gives through the locals of one loop.
typedef struct {
    const IrNode *read;
    GPtrArray *locals;
    bool ends_loop;
} Flow;

static bool depends(const Flow *flow, const IrNode *node) {
    if (node == flow->read || (ir_is_local(node) && g_ptr_array_find(flow->locals, node->variable, NULL)))
        return true;
    for (uint32_t i = 0; i < node->count; i++)
        if (depends(flow, node->children[i])) return true;
    return false;
}

static void add_local(const IrNode *address, void *context) {
    g_ptr_array_add(((Flow *)context)->locals, address->variable);
}

static void follow(const IrNode *node, void *context) {
    Flow *flow = context;
    if (node->kind == IR_IF && depends(flow, node->children[0])) {
        flow->ends_loop |= node->traits & TRAIT_JUMPS;
        ir_walk_assigned(node, add_local, flow);
    }
    if ((ir_assigns_local(node) || node->kind == IR_COPY) && depends(flow, node->children[1]) &&
        ir_is_local(node->children[0]))
        add_local(node->children[0], flow);
    // Results that are left at an address.
    for (uint32_t i = 0; node == flow->read && i < node->count; i++)
        if (ir_is_local(ir_without_conversions(node->children[i])))
            add_local(ir_without_conversions(node->children[i]), flow);
}

// In a search, the counter picks what is read.
static bool moves_on(const IrNode *loop, const IrNode *read) {
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    Flow flow = {.locals = locals};
    for (uint32_t i = 0; i < loop->loop->counter_count; i++) add_local(loop->loop->counters[i], &flow);
    ir_walk(loop->children[1], follow, &flow);
    const uint32_t inputs = read->kind == IR_ASSEMBLY ? read->assembly->input_count : read->count;
    for (uint32_t i = 0; i < inputs; i++)
        if (depends(&flow, read->children[i])) return true;
    return false;
}

static bool steers(const IrNode *loop, const IrNode *read) {
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    Flow flow = {.read = read, .locals = locals};
    ir_walk(loop, follow, &flow);
    return (flow.ends_loop || depends(&flow, loop->children[0])) && !moves_on(loop, read);
}

static bool branches_back(const IrNode *node) {
    for (uint32_t i = 0; node->kind == IR_ASSEMBLY && i < node->assembly->instruction_count; i++)
        if (node->assembly->instructions[i].effect == PTX_BRANCH) return true;
    return false;
}

bool is_spinning_on(const Machine *machine, const IrNode *node) {
    if (branches_back(node)) return true;
    for (const Frame *frame = machine->frame; frame && node; node = frame->call, frame = frame->caller)
        for (const Enclosing *loop = frame->enclosing; loop; loop = loop->outer)
            if (loop->node->kind == IR_LOOP && !loop->node->loop->runs_once) return steers(loop->node, node);
    return false;
}

static void find_poll(const IrNode *node, void *found) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    *(bool *)found |= node->kind == IR_ASSEMBLY || (node->kind == IR_CALL && node->function->body) ||
                      (model && (model->effect == CALL_ATOMIC || model->effect == CALL_FENCE)) ||
                      (node->kind == IR_LOAD &&
                       (node->type->is_volatile ||
                        (node->children[0]->type->element && node->children[0]->type->element->is_volatile)));
}

static void find_spin(const IrNode *node, void *found) {
    if (node->kind == IR_LOOP && !node->loop->bound && !node->loop->runs_once)
        ir_walk(node, find_poll, found);
}

bool kernel_may_spin(const KernelProfile *profile) {
    bool found = false;
    for (guint i = 0; i < profile->functions->len; i++) {
        const IrFunction *function = profile->functions->pdata[i];
        if (function->body) ir_walk(function->body, find_spin, &found);
    }
    return found;
}
