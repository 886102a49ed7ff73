// Tells which clauses a `for` or an `if` has. libclang lists only those that are present, and macros may hide
// the semicolons, so they are read from the function as clang prints it.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static enum CXChildVisitResult list_statement(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                              CXClientData statements) {
    if (cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_CXXForRangeStmt ||
        cursor.kind == CXCursor_IfStmt)
        g_ptr_array_add(statements, (void *)cursor.data[1]);
    return CXChildVisit_Recurse;
}

// Steps over a literal, a word or one character.
static const char *after_token(const char *at) {
    if (*at == '"' || *at == '\'') {
        const char quote = *at++;
        while (*at && *at != quote) at += *at == '\\' && at[1] ? 2 : 1;
        return at + (*at != '\0');
    }
    const size_t word = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    return at + MAX(word, 1);
}

// `at` is the opening parenthesis.
static unsigned read_clauses(const char *at) {
    unsigned clauses = CLAUSES_KNOWN;
    bool is_split = false;
    const char *previous = at;
    for (int depth = 0; *at; previous = at, at = after_token(at)) {
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        if (depth == 0) break;
        if (depth > 1 || *at != ';') continue;
        if (!is_split && *previous != '(') clauses |= CLAUSE_INITIAL;
        is_split = true;
    }
    return *previous == ';' ? clauses : clauses | CLAUSE_LAST;
}

static bool opens_statement(const char *at) {
    return g_str_has_prefix(at, "for (") || g_str_has_prefix(at, "if (") ||
           g_str_has_prefix(at, "if constexpr (");
}

// The table stays empty if the text and the tree don't have the same statements.
static void read_function(GHashTable *table, CXCursor definition) {
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    clang_visitChildren(definition, list_statement, statements);
    g_autofree char *text = text_of(clang_getCursorPrettyPrinted(definition, NULL));
    guint count = 0;
    for (const char *at = text; *at; at = after_token(at))
        if (opens_statement(at) && count++ < statements->len)
            g_hash_table_insert(table, statements->pdata[count - 1],
                                GUINT_TO_POINTER(read_clauses(strchr(at, '('))));
    if (count != statements->len) g_hash_table_remove_all(table);
}

unsigned clauses_of(Lowering *lowering, CXCursor statement) {
    Body *body = &lowering->body;
    const Origin *origin = body->function->origin;
    if (!body->clauses) {
        body->clauses = g_hash_table_new(NULL, NULL);
        if (origin->kind == ORIGIN_DEFINITION) read_function(body->clauses, origin->cursor);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(body->clauses, statement.data[1]));
}

IrNode *after_hidden_clause(Lowering *lowering, CXCursor statement, CXCursor first_child, IrNode *node) {
    g_autoptr(GArray) words = live_words_between(lowering, clang_getCursorLocation(statement),
                                                 clang_getRangeStart(clang_getCursorExtent(first_child)));
    for (guint i = 0; i < words->len; i++) {
        if (*g_array_index(words, Word, i).text != ';') continue;
        const SourceRange range =
            range_over(g_array_index(words, Word, 0).range, g_array_index(words, Word, i).range);
        return NODE(lowering, IR_BLOCK, &IR_VOID, build_loss(lowering, LOSS_CONSTRUCT, range), node);
    }
    return node;
}
