// What runs after `main`: the destructors of static objects and the functions given to atexit, the latest
// first. The runtime joins that list when it is first called, and refuses every call from those before it.
#include "analyzer/host/devices.h"

// The value of cudaErrorCudartUnloading.
enum { UNLOADING_STATUS = 4 };

typedef struct {
    IrFunction *function;
    const IrVariable *variable; // NULL for atexit's.
    SourceRange registered_at;
    guint order;
    bool follows_start; // Of the runtime, as far as `main` is concerned.
} ExitHandler;

GArray *exit_handlers_new(void) {
    return g_array_new(false, false, sizeof(ExitHandler));
}

static void add_handler(const Path *path, IrFunction *function, const IrVariable *variable,
                        SourceRange range) {
    Devices *devices = path->devices;
    const ExitHandler handler = {function, variable, range, devices->exit_handlers->len,
                                 devices->has_started && !is_built_before_main(variable)};
    if (function && path->is_main && !devices->is_exiting)
        g_array_append_val(devices->exit_handlers, handler);
}

// A global is constructed when the path first meets it, but as it would have been before `main`.
void path_construct_global(Path *path, const IrVariable *variable) {
    Devices *devices = path->devices;
    const Selection selected = devices->selected;
    const bool is_early = is_built_before_main(variable);
    if (is_early) devices->selected = (Selection){.device = scalar_exact(0)};
    if (variable->initializer) machine_call(path->machine, NULL, variable->initializer, NULL, 0);
    if (is_early) devices->selected = selected;
    add_handler(path, variable->finalizer, variable, variable->range);
}

void path_at_exit(Path *path, const IrNode *node, Scalar handler) {
    add_handler(path, closure_function(path, handler), NULL, node->range);
}

static int compare_registration(const void *a, const void *b) {
    const ExitHandler *first = a, *second = b;
    const bool is_early = is_built_before_main(first->variable);
    if (is_early != is_built_before_main(second->variable)) return is_early ? -1 : 1;
    return is_early ? source_compare(first->registered_at, second->registered_at)
                    : (int)first->order - (int)second->order;
}

static bool outlives_runtime(Path *path, const ExitHandler *handler) {
    const IrVariable *last = is_built_before_main(handler->variable) ? handler->variable : NULL;
    return path->devices->has_started && !handler->follows_start &&
           !(deeds_before_main(path, last) & DEED_STARTS_RUNTIME);
}

static void run_handler(Path *path, const ExitHandler *handler) {
    Devices *devices = path->devices;
    Machine *machine = path->machine;
    if (!machine_can_enter(machine, handler->function)) return;
    devices->has_shut_down |= outlives_runtime(path, handler);
    LastError *last = &devices->last_error;
    if (devices->has_shut_down) *last = (LastError){0};
    // A lambda has a `this`, which it doesn't use.
    machine_call(machine, NULL, handler->function, &(Value){0}, handler->function->parameter_count > 0);
    if (!devices->has_shut_down || !last->fact.actor.place.node) return;
    last->fact.is_fatal |= machine->ending == REACH_TRAPPED;
    last->fact.cause = handler->registered_at;
    last->fact.owner = handler->variable ? handler->variable->name : NULL;
    if (last->fact.is_fatal || last->is_noticed) handle_record(path, &last->fact);
}

void path_shut_down(Path *path) {
    GArray *handlers = path->devices->exit_handlers;
    path->devices->is_exiting = true;
    g_array_sort(handlers, compare_registration);
    for (guint i = handlers->len; i-- > 0 && !path->machine->ending;)
        run_handler(path, &g_array_index(handlers, ExitHandler, i));
}

// Thrust throws when it can't free a vector's elements, which in a destructor ends the program.
static bool frees_device_vector(const Path *path, const IrNode *node, const Value *operands) {
    const Region *region =
        node->kind == IR_DELETE && node->is_implicit ? path_region(path, operands[0].one) : NULL;
    return region && region->space == SPACE_DEVICE && !region->provenance.family &&
           !scalar_is(region->size, 0);
}

bool shutdown_refuses(Path *path, const IrNode *node, const Value *operands, Scalar *status) {
    LastError *last = &path->devices->last_error;
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    if (model && model->effect == CALL_PRINT && model->source != 1)
        last->is_noticed |= last->fact.actor.place.node != NULL;
    const bool is_vector = frees_device_vector(path, node, operands);
    if (!is_vector && !(model && model->is_runtime && g_str_equal(node->type->name, "cudaError")))
        return false;
    *status = scalar_exact(UNLOADING_STATUS);
    if (last->is_noticed || last->fact.is_fatal || (node->is_discarded && !is_vector)) return true;
    last->fact = (BadHandle){
        .problem = HANDLE_AFTER_SHUTDOWN, .actor = path_actor(path, ACTOR_CALL, node), .is_fatal = is_vector};
    if (is_vector) last->fact.actor.call = "thrust::device_vector's destructor";
    return true;
}
