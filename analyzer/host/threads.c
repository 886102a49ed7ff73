// Threads of the host. One that waits for no other may well run to its end as soon as it starts, and is
// followed so.
#include "analyzer/host/devices.h"

#include "analyzer/ir/query.h"

#include <string.h>

typedef enum { TIES_NONE, TIES_LOCKS, TIES_WAITS } Ties;

static void note_tie(const IrNode *node, void *context) {
    static const char *const WAITS[] = {
        "condition_variable", "atomic",   "future", "promise", "barrier", "latch",
        "semaphore",          "pthread_", "sem_",   "sleep",   "yield"};
    Ties *ties = context;
    if (node->kind == IR_LOAD && node->type->is_volatile) *ties = TIES_WAITS;
    if (node->kind != IR_CALL || !node->function->is_library) return;
    const char *name = node->function->name;
    if (g_str_has_prefix(name, "std::") && (strstr(name, "lock") || strstr(name, "mutex")))
        *ties = MAX(*ties, TIES_LOCKS);
    for (size_t i = 0; i < G_N_ELEMENTS(WAITS); i++)
        if (strstr(name, WAITS[i])) *ties = TIES_WAITS;
}

static Ties ties_of(IrProgram *program, IrFunction *function) {
    g_autoptr(GPtrArray) reached = ir_reachable(program, function);
    Ties ties = TIES_NONE;
    for (guint i = 0; i < reached->len; i++) {
        const IrFunction *callee = reached->pdata[i];
        if (callee->body) ir_walk(callee->body, note_tie, &ties);
    }
    return ties;
}

static bool run_thread(Path *path, const IrNode *node, const Value *operands, IrFunction *function,
                       Scalar *result) {
    const CallModel *model = node->function->model;
    if (!model->source) return closure_call(path, node, operands[1].one, result);
    if (!machine_can_enter(path->machine, function) || function->parameter_count != 1 || function->owner)
        return false;
    *result = machine_call(path->machine, node, function, &operands[model->value - 1], 1).one;
    return true;
}

// The operands are the std::thread or std::future, the closure, and whether only a written join waits for it.
// For pthread_create the table says where the function and its argument are.
bool path_start_thread(Path *path, const IrNode *node, const Value *operands) {
    const uint8_t posix_function = node->function->model->source;
    IrFunction *function = closure_function(path, operands[posix_function ? posix_function - 1 : 1].one);
    const Ties ties = function ? ties_of(path->machine->program, function) : TIES_WAITS;
    const Clock clock = path->clock;
    const Clock sure_clock = path->sure_clock;
    const Scalar device = path->device;
    const uint32_t parent = path->thread;
    path->thread = ++path->thread_count;
    path->device = scalar_exact(0);
    const Selection selected = path->devices->selected;
    path->devices->selected = (Selection){.device = path->device, .thread = node};
    Scalar result;
    const bool has_run = ties != TIES_WAITS && run_thread(path, node, operands, function, &result);
    path->thread = parent;
    path->device = device;
    path->devices->selected = selected;
    if (!has_run) {
        if (function && function_reaches_cuda(path->analysis, function))
            ledger_gap(path_ledger(path), GAP_UNKNOWN_CALL, NULL, node->range,
                       "this thread is not followed in step with the others");
        return false;
    }
    Region *state = memory_allocate(path->memory, SPACE_PAGEABLE, size_unknown());
    Usage *usage = path_usage(path, state);
    usage->is_thread = true;
    usage->event = g_memdup2(&path->clock, sizeof(Clock));
    if (function->result->size && !ir_is_aggregate(function->result))
        region_set(path->memory, state, 0, function->result, result);
    machine_store(path->machine, node, operands[0], &IR_ADDRESS, value_uniform(scalar_pointer(state->id)));
    // What it waited for, the others know of only once they have joined it.
    if (ties == TIES_NONE && (posix_function || operands[2].one.number)) {
        path->clock = clock;
        path->sure_clock = sure_clock;
    }
    return true;
}

bool path_join_thread(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    const bool is_posix = node->function->model->source;
    Region *state = path_region(
        path, is_posix ? operands[0].one : machine_load(path->machine, node, operands[0], &IR_ADDRESS).one);
    if (!state || !state->usage || !state->usage->is_thread || node->count != 1U + is_posix) return false;
    if (is_posix) path_escape(path, node->children[1], operands[1].one, false);
    path_wait_for(path, state->usage->event);
    if (node->type->size && !is_posix)
        *result = machine_read(path->machine, node, state, scalar_exact(0), node->type).one;
    return true;
}
