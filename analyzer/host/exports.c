// Finds the functions that pybind11 or TORCH_LIBRARY hands to Python.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

static void add_function(const IrNode *node, void *exported) {
    if (node->kind == IR_FUNCTION) g_hash_table_add(exported, node->function);
}

static void visit(const IrNode *node, void *exported) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    if (model && model->effect == CALL_TENSOR && model->tensor == TENSOR_EXPORT)
        ir_walk(node, add_function, exported);
}

GHashTable *find_exports(IrProgram *program) {
    GHashTable *exported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < program->roots->len; i++) {
        IrFunction *function = program->roots->pdata[i];
        const IrNode *body = function->on_device ? NULL : ir_body(program, function);
        if (body && function->callees->len) ir_walk(body, visit, exported);
    }
    return exported;
}
