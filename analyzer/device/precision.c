#include "analyzer/device/precision.h"

#include "analyzer/ir/query.h"

// A tree of FP64 operations whose result is narrowed again.
typedef struct {
    Widening widening;
    bool has_float;
    bool has_double; // A value that the writer made a double, and so wants the precision of.
    bool needs_double;
} Tree;

typedef struct {
    GArray *advice;
    GHashTable *seen[2]; // The functions that were scanned outside any loop, and inside one.
} Scan;

static bool is_real_of(const IrType *type, int64_t size) {
    return type->kind == TYPE_REAL && type->size == size && !type->library;
}

static void measure(Tree *tree, const IrNode *node) {
    if (!is_real_of(node->type, sizeof(double))) return;
    const bool is_conversion = node->kind == IR_UNARY && node->op == OP_CONVERT;
    if (is_conversion && !is_real_of(node->children[0]->type, sizeof(double))) {
        // Arithmetic on literals alone is done by the compiler.
        tree->has_float |= node->children[0]->type->kind == TYPE_REAL && node->children[0]->kind != IR_REAL;
        tree->has_double |= !node->is_implicit;
    } else if (node->kind == IR_REAL) {
        if (!tree->widening.cause && !node->is_implicit) tree->widening.cause = node;
        tree->needs_double |= (double)(float)node->real != node->real;
    } else if (node->kind == IR_BINARY || node->kind == IR_UNARY ||
               (node->kind == IR_CALL && node->function->is_library)) {
        tree->widening.operations += !is_conversion;
        tree->needs_double |= node->kind == IR_CALL || (node->kind == IR_BINARY && node->op == OP_POWER);
        for (uint32_t i = 0; i < node->count; i++) measure(tree, node->children[i]);
        if (!tree->widening.cause && node->kind == IR_CALL) tree->widening.cause = node;
    } else {
        tree->has_double = true;
    }
}

static void judge(const Scan *scan, const IrNode *node, const IrNode *loop) {
    Tree tree = {0};
    if (node->kind == IR_UPDATE && is_real_of(node->type, sizeof(float))) {
        tree = (Tree){.widening.operations = 1, .has_float = true};
        measure(&tree, node->children[1]);
    } else if (node->kind == IR_UNARY && node->op == OP_CONVERT && is_real_of(node->type, sizeof(float))) {
        measure(&tree, node->children[0]);
    }
    // One operation with a literal that a float holds gives the same result in FP32, and the compiler knows
    // it.
    if (tree.widening.cause && tree.has_float && !tree.has_double && tree.widening.operations &&
        (tree.needs_double || tree.widening.operations > 1))
        g_array_append_vals(scan->advice,
                            &(Advice){ADVICE_DOUBLE, {.node = node}, .loop = loop, .widening = tree.widening},
                            1);
}

static void scan_function(Scan *scan, IrFunction *function, const IrNode *loop);

static void scan_node(Scan *scan, const IrNode *node, const IrNode *loop) {
    if (node->kind == IR_LOOP && !node->loop->runs_once) loop = node;
    if (loop) judge(scan, node, loop);
    if (node->kind == IR_CALL && !node->function->is_library) scan_function(scan, node->function, loop);
    for (uint32_t i = 0; i < node->count; i++) scan_node(scan, node->children[i], loop);
}

static void scan_function(Scan *scan, IrFunction *function, const IrNode *loop) {
    if (function->was_entered && function->body && g_hash_table_add(scan->seen[loop != NULL], function))
        scan_node(scan, function->body, loop);
}

void advise_on_precision(IrProgram *program, const KernelFacts *facts) {
    g_autoptr(GHashTable) outside = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) inside = g_hash_table_new(NULL, NULL);
    Scan scan = {facts->advice, {outside, inside}};
    for (guint i = 0; i < program->kernels->len; i++) scan_function(&scan, program->kernels->pdata[i], NULL);
}
