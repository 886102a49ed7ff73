// A value may differ between threads if it comes from threadIdx, memory or a call, or is assigned where the
// threads are apart. They are apart under a condition on such a value, and after some of them have left.
#include "rules/support/together.h"

#include "analyzer/ir/query.h"

typedef struct {
    Written *written;
    Span statement;
    GHashTable *varying; // Of locals, and of the loops that threads may run differently.
    GPtrArray *loops;    // Around the node being visited.
    bool some_have_left;
    bool is_lost;
    const Token *entry; // The first token of `statement` at which a node starts.
    bool entry_is_apart;
} Survey;

static bool varies(const Survey *survey, const IrNode *node) {
    if (node->kind == IR_BUILTIN) return node->number / 3 == BUILTIN_THREAD_INDEX;
    if (node->kind == IR_VARIABLE)
        return !ir_is_local(node) || node->variable->is_exposed ||
               g_hash_table_contains(survey->varying, node->variable);
    if ((node->kind == IR_LOAD || node->kind == IR_UPDATE) && !ir_is_local(node->children[0])) return true;
    if (node->kind >= IR_CALL && node->kind <= IR_OPAQUE) return true;
    for (uint32_t i = 0; i < node->count; i++)
        if (varies(survey, node->children[i])) return true;
    return false;
}

static void note_place(Survey *survey, const IrNode *node, const char *file, bool is_apart) {
    const Token *token = node->range.file == file ? written_span(survey->written, node->range).first : NULL;
    if (!token || token < survey->statement.first || token >= survey->statement.end) return;
    if (!survey->entry || token < survey->entry) survey->entry_is_apart = is_apart;
    if (!survey->entry || token < survey->entry) survey->entry = token;
}

static void note_jump(Survey *survey, const IrNode *jump) {
    const GPtrArray *loops = survey->loops;
    survey->some_have_left |= jump->kind == IR_RETURN;
    for (guint i = jump->kind == IR_RETURN || !loops->len ? 0 : loops->len - 1; i < loops->len; i++)
        g_hash_table_add(survey->varying, loops->pdata[i]);
}

static void visit(Survey *survey, const IrNode *node, const char *file, bool is_apart) {
    is_apart |= survey->some_have_left;
    note_place(survey, node, file, is_apart);
    survey->is_lost |= node->loss || node->kind == IR_SWITCH || node->kind == IR_GOTO;
    if (is_apart && (node->kind == IR_BREAK || node->kind == IR_CONTINUE || node->kind == IR_RETURN))
        note_jump(survey, node);
    if (ir_assigns_local(node) && (is_apart || varies(survey, node->children[1])))
        g_hash_table_add(survey->varying, node->children[0]->variable);
    if (node->kind == IR_LOOP) {
        if (varies(survey, node->children[0])) g_hash_table_add(survey->varying, (IrNode *)node);
        is_apart |= g_hash_table_contains(survey->varying, node);
        g_ptr_array_add(survey->loops, (IrNode *)node);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        visit(survey, node->children[i], file, is_apart);
        is_apart |= node->kind == IR_IF && i == 0 && varies(survey, node->children[0]);
    }
    if (node->kind == IR_LOOP) g_ptr_array_set_size(survey->loops, (int)survey->loops->len - 1);
}

bool threads_are_together(Written *written, const WrittenFunction *kernel, Span statement) {
    g_autoptr(GHashTable) varying = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) loops = g_ptr_array_new();
    Survey survey;
    guint known = 0;
    do {
        known = g_hash_table_size(varying);
        survey = (Survey){.written = written, .statement = statement, .varying = varying, .loops = loops};
        visit(&survey, kernel->function->body, kernel->function->range.file, false);
    } while (g_hash_table_size(varying) > known);
    return survey.entry && !survey.entry_is_apart && !survey.is_lost;
}
