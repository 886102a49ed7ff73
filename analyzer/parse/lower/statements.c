// Lowers statements, but for loops.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lowering.h"

#include "analyzer/ir/hash.h"

#include <string.h>

IrNode *as_statement(Lowering *lowering, IrNode *node, SourceRange range) {
    if (!range.file) return node;
    node->statement = arena_copy(lowering->program->arena, &range, sizeof range);
    if (!node->range.file) node->range = range;
    return node;
}

// A label holds the statement that follows it; in the IR it stands before that statement.
static void append_statement(Lowering *lowering, CXCursor statement, GPtrArray *list) {
    while (is_label(statement)) {
        const Cursors children = children_of(lowering, statement);
        if (!children.count) return;
        append_label(lowering, statement, children, list);
        statement = children.at[children.count - 1];
    }
    g_ptr_array_add(list, lower_statement(lowering, statement));
}

IrNode *lower_block(Lowering *lowering, IrKind kind, Cursors statements) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 0; i < statements.count; i++) append_statement(lowering, statements.at[i], list);
    return build_list(lowering, kind, &IR_VOID, list);
}

static bool is_assigned_at(const GArray *words, guint at) {
    static const char *const AFTER[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "|=", "&=", "^=", "++", "--", NULL};
    static const char *const BEFORE[] = {"&", "++", "--", NULL};
    return (at + 1 < words->len && g_strv_contains(AFTER, g_array_index(words, Word, at + 1).text)) ||
           (at > 0 && g_strv_contains(BEFORE, g_array_index(words, Word, at - 1).text));
}

// The locals that the words seem to assign are its operands, and so lose their values.
static IrNode *lower_dropped(Lowering *lowering, const GArray *words, guint first, guint last) {
    g_autoptr(GPtrArray) assigned = g_ptr_array_new();
    for (guint i = first; i < last; i++) {
        GHashTableIter locals;
        g_hash_table_iter_init(&locals, lowering->body.locals);
        for (IrVariable *local = NULL;
             is_assigned_at(words, i) && g_hash_table_iter_next(&locals, NULL, (void **)&local);) {
            if (local->is_reference || g_strcmp0(local->name, g_array_index(words, Word, i).text) != 0)
                continue;
            local->is_exposed = true;
            g_ptr_array_add(assigned, build_variable(lowering, local));
        }
    }
    IrNode *node = with_loss(build_list(lowering, IR_OPAQUE, &IR_VOID, assigned), LOSS_UNPARSED);
    return as_statement(
        lowering, node,
        range_over(g_array_index(words, Word, first).range, g_array_index(words, Word, last - 1).range));
}

// Clang drops a statement with an error in it, and some that name a declaration with one. What is left is
// text between the others. A macro that stands for nothing is such text too, but ends no statement.
static bool append_dropped(Lowering *lowering, CXSourceLocation start, CXSourceLocation end, guint opening,
                           GPtrArray *list) {
    g_autoptr(GArray) words = live_words_between(lowering, start, end);
    guint first = opening;
    while (first < words->len && strchr(";)", *g_array_index(words, Word, first).text)) first++;
    guint last = first;
    int depth = 0;
    for (guint i = first; i < words->len; i++) {
        const char symbol = *g_array_index(words, Word, i).text;
        depth += (symbol == '(') - (symbol == ')');
        if (depth <= 0 && (symbol == ';' || symbol == '}')) last = i + 1;
    }
    if (depth > 0) last = words->len;
    if (last <= first) return false;
    g_ptr_array_add(list, lower_dropped(lowering, words, first, last));
    return true;
}

static CXSourceLocation before(Lowering *lowering, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return clang_getLocationForOffset(unit_translation(lowering->unit), file, offset - 1);
}

static IrNode *lower_compound(Lowering *lowering, CXCursor block, Cursors statements) {
    if (!lowering->has_errors || comes_from_macro(block)) return lower_block(lowering, IR_BLOCK, statements);
    const CXSourceRange whole = clang_getCursorExtent(block);
    void *key = hash_key(hash_mix(whole.begin_int_data, statements.count));
    if (g_hash_table_contains(lowering->whole_blocks, key))
        return lower_block(lowering, IR_BLOCK, statements);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    bool has_dropped = false;
    CXSourceLocation start = clang_getRangeStart(whole);
    for (unsigned i = 0; i < statements.count; i++) {
        const CXSourceRange extent = clang_getCursorExtent(statements.at[i]);
        has_dropped |= append_dropped(lowering, start, clang_getRangeStart(extent), i == 0, list);
        append_statement(lowering, statements.at[i], list);
        start = clang_getRangeEnd(extent);
    }
    has_dropped |=
        append_dropped(lowering, start, before(lowering, clang_getRangeEnd(whole)), !statements.count, list);
    if (!has_dropped) g_hash_table_add(lowering->whole_blocks, key);
    return build_list(lowering, IR_BLOCK, &IR_VOID, list);
}

// The local that `return local;` builds in place, or NULL.
static IrVariable *returned_local(Lowering *lowering, CXCursor expression) {
    const CXCursor construction = without_wrappers(lowering, expression);
    if (construction.kind != CXCursor_CallExpr ||
        clang_getCursorReferenced(construction).kind != CXCursor_Constructor ||
        clang_Cursor_getNumArguments(construction) != 1)
        return NULL;
    const CXCursor use = without_wrappers(lowering, clang_Cursor_getArgument(construction, 0));
    if (use.kind != CXCursor_DeclRefExpr || !same_class(plain_type_of(use), lowering->body.result_type))
        return NULL;
    IrVariable *variable =
        g_hash_table_lookup(lowering->body.locals, cursor_key(clang_getCursorReferenced(use)));
    return variable && !variable->is_reference ? variable : NULL;
}

static IrNode *lower_returned(Lowering *lowering, CXCursor expression) {
    const Body *body = &lowering->body;
    if (is_reference(body->result_type)) return lower_address(lowering, expression);
    if (!body->result)
        return build_convert(lowering, lower_value(lowering, expression), body->function->result);
    IrNode *result = build_load(lowering, build_variable(lowering, body->result), body->result->type);
    IrVariable *local = returned_local(lowering, expression);
    if (!local) return lower_into(lowering, expression, result, body->result_type);
    IrNode *release = build_leaf(lowering, IR_RELEASE, &IR_VOID);
    release->variable = local;
    return NODE(lowering, IR_SEQUENCE, &IR_VOID,
                build_copy(lowering, result, build_variable(lowering, local), local->type), release);
}

static IrNode *lower_discarded(Lowering *lowering, CXCursor expression) {
    IrNode *node = lower_expression(lowering, expression).node;
    node->is_discarded = without_wrappers(lowering, expression).kind == CXCursor_CallExpr;
    return node;
}

// Such a handler, as in PYBIND11_MODULE, is no more the user's than a library's function is.
static bool is_from_library_macro(CXCursor handler) {
    if (!comes_from_macro(handler)) return false;
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getSpellingLocation(clang_getCursorLocation(handler), &file, NULL, NULL, &offset);
    return file && clang_Location_isInSystemHeader(
                       clang_getLocationForOffset(clang_Cursor_getTranslationUnit(handler), file, offset));
}

// A `throw` ends its path, so no handler runs.
static IrNode *lower_try(Lowering *lowering, Cursors children) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 1; i < children.count; i++)
        if (!is_from_library_macro(children.at[i]))
            g_ptr_array_add(list, build_loss(lowering, LOSS_HANDLER, range_of(lowering, children.at[i])));
    if (children.count) append_statement(lowering, children.at[0], list);
    return build_list(lowering, IR_BLOCK, &IR_VOID, list);
}

static IrNode *lower_statement_kind(Lowering *lowering, CXCursor statement) {
    if (clang_isExpression(statement.kind)) return lower_discarded(lowering, statement);
    if (clang_isDeclaration(statement.kind)) return lower_declaration(lowering, statement);
    if (statement.kind == CXCursor_GCCAsmStmt) return lower_assembly(lowering, statement);
    const Cursors children = children_of(lowering, statement);
    switch (statement.kind) {
    case CXCursor_DeclStmt: return lower_block(lowering, IR_SEQUENCE, children);
    case CXCursor_IfStmt: return lower_if(lowering, statement, children);
    case CXCursor_SwitchStmt: return lower_switch(lowering, statement, children);
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt: return lower_loop(lowering, statement);
    case CXCursor_BreakStmt: return build_leaf(lowering, IR_BREAK, &IR_VOID);
    case CXCursor_ContinueStmt: return build_leaf(lowering, IR_CONTINUE, &IR_VOID);
    case CXCursor_ReturnStmt: {
        IrNode *value = children.count ? lower_returned(lowering, children.at[0]) : NULL;
        return located(lowering, ir_node_new(lowering->program, IR_RETURN, &IR_VOID, &value, value != NULL),
                       statement);
    }
    case CXCursor_GotoStmt: {
        IrNode *jump = build_leaf(lowering, IR_GOTO, &IR_VOID);
        jump->label = children.count ? spelling_of(children.at[0]) : "";
        lowering->body.has_labels = true;
        return jump;
    }
    case CXCursor_IndirectGotoStmt: return with_loss(lower_block(lowering, IR_SEQUENCE, children), LOSS_JUMP);
    case CXCursor_CXXTryStmt: return lower_try(lowering, children);
    case CXCursor_CompoundStmt: return lower_compound(lowering, statement, children);
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt: return lower_block(lowering, IR_BLOCK, (Cursors){&statement, 1});
    default:
        return clang_isStatement(statement.kind) ? lower_block(lowering, IR_BLOCK, children)
                                                 : build_nothing(lowering);
    }
}

static bool is_simple(CXCursor statement) {
    return clang_isExpression(statement.kind) || statement.kind == CXCursor_DeclStmt ||
           statement.kind == CXCursor_GCCAsmStmt ||
           (statement.kind >= CXCursor_GotoStmt && statement.kind <= CXCursor_ReturnStmt);
}

// Clang keeps no trace of the directive. It may be continued, or be followed by others and by comments.
static bool follows_parallel_directive(Lowering *lowering, CXCursor statement) {
    static const uint32_t LINES = 6;
    const SourceRange start = range_of(lowering, statement);
    const SourceRange lead = {start.file, MAX(start.line, LINES + 1) - LINES, 1, start.line, start.column};
    g_autofree char *text = start.file ? lowering->program->front_end->text(lowering->program, lead) : NULL;
    static const char PATTERN[] = "^\\h*#\\h*pragma\\h+omp\\h+parallel\\b(.*\\\\\\R)*.*\\R"
                                  "(\\s|(#|//).*\\R|/\\*([^*]|\\*(?!/))*\\*/)*+\\z";
    return text && g_regex_match_simple(PATTERN, text, G_REGEX_MULTILINE, 0);
}

IrNode *lower_statement(Lowering *lowering, CXCursor statement) {
    IrNode *node = lower_statement_kind(lowering, statement);
    if (lowering->body.function->has_parallel_region && follows_parallel_directive(lowering, statement)) {
        node->is_parallel = true;
        if (!node->range.file) node->range = range_of(lowering, statement);
    }
    return is_simple(statement) ? as_statement(lowering, node, range_of(lowering, statement)) : node;
}

// `({ ...; value; })`
Lowered lower_statement_expression(Lowering *lowering, CXCursor expression) {
    const CXCursor block = children_of(lowering, expression).at[0];
    const IrType *type = type_of(lowering, expression);
    if (type->kind == TYPE_VOID) return (Lowered){lower_statement(lowering, block), false};
    const Cursors statements = children_of(lowering, block);
    const CXCursor last = statements.at[statements.count - 1];
    if (!clang_isExpression(last.kind))
        return (Lowered){NODE(lowering, IR_SEQUENCE, type, lower_statement(lowering, block),
                              lower_opaque(lowering, expression).node),
                         ir_is_aggregate(type)};
    IrVariable *result = new_local(lowering, NULL, type);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 0; i + 1 < statements.count; i++) append_statement(lowering, statements.at[i], list);
    g_ptr_array_add(list, lower_initializer(lowering, last, build_variable(lowering, result),
                                            clang_getCursorType(expression)));
    IrNode *address = with_temporary(lowering, result, build_list(lowering, IR_BLOCK, &IR_VOID, list));
    return (Lowered){value_of(lowering, (Lowered){address, true}, type), ir_is_aggregate(type)};
}
