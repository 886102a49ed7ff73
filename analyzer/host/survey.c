// Facts that are read off the code, whether or not a path reaches them.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

#include <string.h>

// Further instantiations of a template seldom name anything new.
enum { SURVEYED_INSTANTIATIONS = 2 };

static void note_host_variables(Facts *facts, IrFunction *root, GHashTable *seen) {
    if (g_hash_table_contains(seen, root)) return;
    g_autoptr(GPtrArray) functions = ir_reachable(facts->program, root);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        for (guint j = 0; !g_hash_table_contains(seen, function) && j < function->host_uses->len; j++) {
            const HostVariableUse use = {g_array_index(function->host_uses, IrHostUse, j), function};
            g_array_append_val(facts->host_variables, use);
        }
        g_hash_table_add(seen, (void *)function);
    }
}

static void note_dropped_result(const IrNode *node, void *context) {
    if ((node->kind == IR_CALL || node->kind == IR_LAUNCH) && node->is_discarded &&
        strcmp(node->type->name, "cudaError") == 0)
        g_ptr_array_add(context, (void *)node);
}

void survey_program(Facts *facts) {
    const IrProgram *program = facts->program;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < program->kernels->len; i++) {
        IrFunction *kernel = program->kernels->pdata[i];
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, kernel->pattern));
        g_hash_table_insert(counts, kernel->pattern, GUINT_TO_POINTER(count + 1));
        if (count < SURVEYED_INSTANTIATIONS) note_host_variables(facts, kernel, seen);
    }
    for (guint i = 0; i < program->roots->len; i++) {
        IrFunction *function = program->roots->pdata[i];
        if (!function->on_host && !function->is_instantiation) note_host_variables(facts, function, seen);
    }
    for (guint i = 0; i < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        if (function->body && function->on_host)
            ir_walk(function->body, note_dropped_result, facts->dropped_results);
    }
}
