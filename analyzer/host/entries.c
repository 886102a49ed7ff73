#include "analyzer/host/entries.h"

#include "analyzer/ir/query.h"

GPtrArray *find_entries(Analysis *analysis) {
    IrProgram *program = analysis->facts->program;
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (guint i = 0; i < program->roots->len; i++)
        if (!((const IrFunction *)program->roots->pdata[i])->on_device)
            g_ptr_array_add(functions, program->roots->pdata[i]);
    const guint root_count = functions->len;
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *caller = functions->pdata[i];
        ir_body(program, caller);
        for (guint j = 0; j < caller->callees->len; j++) {
            IrFunction *callee = caller->callees->pdata[j];
            if (callee != caller && callee->on_host && g_hash_table_add(called, callee))
                g_ptr_array_add(functions, callee);
        }
    }
    GPtrArray *entries = g_ptr_array_new();
    for (guint i = 0; i < root_count; i++) {
        IrFunction *function = functions->pdata[i];
        // One with no CUDA call may still free, or dereference, what another allocated.
        const bool is_own = !function->is_instantiation && function->range.file == function->unit;
        const bool is_called =
            g_hash_table_contains(called, function) && !g_hash_table_contains(analysis->exported, function);
        if (!is_called && (is_own || function_reaches_cuda(analysis, function)))
            g_ptr_array_insert(entries, function_is_main(function) ? 0 : -1, function);
    }
    return entries;
}

bool function_is_missed(const Analysis *analysis, const IrFunction *function) {
    if (function->was_entered || !function->body || function->on_device ||
        !(function->body->traits & TRAIT_CUDA))
        return false;
    for (guint i = 0; i < function->callees->len; i++) {
        IrFunction *callee = function->callees->pdata[i];
        if (callee->is_kernel && device_admits(analysis->device, callee) &&
            !g_hash_table_contains(analysis->facts->kernels.instantiations, callee))
            return true;
    }
    return !function->is_instantiation;
}

typedef struct {
    Analysis *analysis;
    bool launches;
} LaunchSearch;

static void find_launch(const IrNode *node, void *context) {
    LaunchSearch *search = context;
    search->launches |= node->kind == IR_LAUNCH;
    if (node->kind != IR_CALL || search->launches) return;
    g_autoptr(GPtrArray) functions = ir_reachable(search->analysis->facts->program, node->function);
    for (guint i = 0; i < functions->len; i++) {
        const GPtrArray *callees = ((const IrFunction *)functions->pdata[i])->callees;
        for (guint j = 0; j < callees->len; j++)
            search->launches |= ((const IrFunction *)callees->pdata[j])->is_kernel;
    }
}

static bool leads_to_launch(const IrNode *statement, void *analysis) {
    LaunchSearch search = {analysis, false};
    if (node_reaches_cuda(analysis, statement)) ir_walk(statement, find_launch, &search);
    return search.launches;
}

bool function_has_missed_launch(Analysis *analysis, IrFunction *function) {
    if (!function->was_entered || function->on_device || function->is_instantiation ||
        !function->parameter_count || !(function->body->traits & TRAIT_CUDA))
        return false;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, function);
    g_autoptr(GArray) all = reach_missed(analysis->reach, alone, leads_to_launch, analysis);
    for (guint i = 0; i < all->len; i++)
        if (missed_flags(analysis->reach, &g_array_index(all, Missed, i))) return true;
    return false;
}
