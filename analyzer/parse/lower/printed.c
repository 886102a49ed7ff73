// Reads from the function as clang prints it, with macros expanded, what libclang doesn't tell: which clauses
// a `for` or an `if` has, and the whole text of an `asm`.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static enum CXChildVisitResult list_statement(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                              CXClientData statements) {
    if (cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_CXXForRangeStmt ||
        cursor.kind == CXCursor_IfStmt || cursor.kind == CXCursor_GCCAsmStmt)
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
           g_str_has_prefix(at, "if constexpr (") || g_str_has_prefix(at, "asm (") ||
           g_str_has_prefix(at, "asm volatile (");
}

// The table stays empty if the text and the tree don't have the same statements.
static void read_function(Arena *arena, GHashTable *table, CXCursor definition) {
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    clang_visitChildren(definition, list_statement, statements);
    g_autofree char *printed = text_of(clang_getCursorPrettyPrinted(definition, NULL));
    const char *text = arena_text(arena, printed);
    guint count = 0;
    for (const char *at = text; *at; at = after_token(at))
        if (opens_statement(at) && count++ < statements->len)
            g_hash_table_insert(table, statements->pdata[count - 1], strchr(at, '('));
    if (count != statements->len) g_hash_table_remove_all(table);
}

// The statement's text from its opening parenthesis on, or NULL.
static const char *printed_text_of(Lowering *lowering, CXCursor statement) {
    Body *body = &lowering->body;
    const Origin *origin = body->function->origin;
    if (!body->printed) {
        body->printed = g_hash_table_new(NULL, NULL);
        if (origin->kind == ORIGIN_DEFINITION)
            read_function(lowering->program->arena, body->printed, origin->cursor);
    }
    return g_hash_table_lookup(body->printed, statement.data[1]);
}

unsigned clauses_of(Lowering *lowering, CXCursor statement) {
    const char *text = printed_text_of(lowering, statement);
    return text ? read_clauses(text) : 0;
}

char *written_assembly(Lowering *lowering, CXCursor statement) {
    const char *text = printed_text_of(lowering, statement);
    if (!text || text[1] != '"') return NULL;
    g_autofree char *literal = g_strndup(text + 2, (size_t)(after_token(text + 1) - text - 3));
    return g_strcompress(literal);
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
