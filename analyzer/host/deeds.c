// What code may do to the devices and the handles, read off its text, for the parts that a path leaves out.
#include "analyzer/host/devices.h"

#include <string.h>

bool is_built_before_main(const IrVariable *variable) {
    return variable && variable->storage == STORAGE_HOST && !variable->is_in_function;
}

bool call_starts_runtime(const IrNode *call) {
    if (call->kind != IR_CALL) return call->kind == IR_LAUNCH || call->kind == IR_INDIRECT;
    const IrFunction *function = call->function;
    // An empty vector allocates nothing.
    if (function->owner && function->owner->library == LIBRARY_DEVICE_VECTOR)
        return !function->is_constructor || call->count > 1;
    if (function->model && function->model->is_runtime) return true;
    if (function->model && function->model->effect == CALL_PRINT) return false;
    return !function->has_body && !function->is_standard && !g_str_has_prefix(function->name, "dim3::");
}

bool call_may_select(const IrNode *call) {
    static const char *const LEAVE_IT[] = {"cuda",
                                           "cublas",
                                           "cufft",
                                           "curand",
                                           "cusparse",
                                           "cusolver",
                                           "cudnn",
                                           "nccl",
                                           "nvtx",
                                           "thrust::",
                                           "cub::",
                                           "MPI_",
                                           "pthread_",
                                           "(start thread)",
                                           "std::thread",
                                           "std::future",
                                           "std::condition_variable"};
    if (call->kind != IR_CALL || !call->function->is_library) return true;
    const char *name = call->function->name;
    if (g_pattern_match_simple("cuda*Set*Device*", name)) return true;
    for (size_t i = 0; i < G_N_ELEMENTS(LEAVE_IT); i++)
        if (g_str_has_prefix(name, LEAVE_IT[i])) return false;
    return true;
}

static unsigned own_deeds(const IrNode *node) {
    unsigned deeds = call_starts_runtime(node) ? DEED_STARTS_RUNTIME : 0;
    if (node->kind != IR_CALL) return deeds;
    const CallModel *model = node->function->model;
    if (node->function->is_library && strstr(node->function->name, "Create")) deeds |= DEED_CREATES;
    if (!model) return deeds;
    switch (model->effect) {
    case CALL_SET_DEVICE: return deeds | DEED_SELECTS;
    case CALL_ALLOW_PEER: return deeds | DEED_ALLOWS_PEER;
    case CALL_RECORD_EVENT:
    case CALL_INSTANTIATE_GRAPH: return deeds | DEED_CREATES;
    case CALL_PRINT: return deeds | (model->source ? DEED_PRINTS : 0);
    default: return deeds;
    }
}

static bool recall(const Analysis *analysis, const void *key, unsigned *deeds) {
    void *stored = NULL;
    const bool is_known = g_hash_table_lookup_extended(analysis->deeds, key, NULL, &stored);
    *deeds = GPOINTER_TO_UINT(stored);
    return is_known;
}

unsigned function_deeds(Analysis *analysis, IrFunction *function) {
    unsigned deeds = 0;
    if (!function || recall(analysis, function, &deeds)) return deeds;
    g_hash_table_insert(analysis->deeds, function, NULL);
    const IrNode *body = ir_body(analysis->facts->program, function);
    if (body) deeds = node_deeds(analysis, body);
    g_hash_table_insert(analysis->deeds, function, GUINT_TO_POINTER(deeds));
    return deeds;
}

unsigned node_deeds(Analysis *analysis, const IrNode *node) {
    const bool is_kept = node->kind == IR_IF || node->kind == IR_SWITCH || node->kind == IR_LOOP;
    unsigned deeds = 0;
    if (is_kept && recall(analysis, node, &deeds)) return deeds;
    deeds = own_deeds(node);
    if ((node->kind == IR_CALL || node->kind == IR_FUNCTION) && !node->function->is_kernel)
        deeds |= function_deeds(analysis, node->function);
    for (uint32_t i = 0; i < node->count; i++) deeds |= node_deeds(analysis, node->children[i]);
    if (is_kept) g_hash_table_insert(analysis->deeds, (void *)node, GUINT_TO_POINTER(deeds));
    return deeds;
}

static bool holds_as_statement(const IrNode *tree, const IrNode *call) {
    const bool is_branch = tree->kind == IR_LOOP || (tree->kind == IR_IF && tree->type->kind == TYPE_VOID);
    for (uint32_t i = 0; i < tree->count; i++)
        if (tree->children[i] == call ? tree->kind == IR_BLOCK || (is_branch && i > 0)
                                      : holds_as_statement(tree->children[i], call))
            return true;
    return false;
}

bool status_is_dropped(const Path *path, const IrNode *call) {
    const Frame *frame = path->machine->frame;
    return call->kind == IR_CALL &&
           (call->is_discarded || (frame && holds_as_statement(frame->function->body, call)));
}

// `region` gets the outermost one on the way to `wanted`.
static bool find_in(const IrNode *tree, const IrNode *wanted, const IrNode **region) {
    bool is_found = tree == wanted;
    for (uint32_t i = 0; i < tree->count && !is_found; i++)
        is_found = find_in(tree->children[i], wanted, region);
    if (is_found && tree->is_parallel) *region = tree;
    return is_found;
}

const IrNode *parallel_region_at(const Path *path, const IrNode *node) {
    const IrNode *region = NULL;
    for (const Frame *frame = path->machine->frame; frame; node = frame->call, frame = frame->caller)
        if (frame->function->has_parallel_region) find_in(frame->function->body, node, &region);
    return region;
}

unsigned deeds_before_main(Path *path, const IrVariable *last) {
    const GPtrArray *globals = path->machine->program->globals;
    unsigned deeds = 0;
    for (guint i = 0; i < globals->len; i++) {
        const IrVariable *global = globals->pdata[i];
        const bool is_later =
            last && global->range.file == last->range.file && global->range.line > last->range.line;
        if (is_built_before_main(global) && !is_later)
            deeds |= function_deeds(path->analysis, global->initializer);
    }
    return deeds;
}
