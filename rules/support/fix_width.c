// Casts the first operand of an operation that overflows to 64 bits. That mends it only if the result stays
// that wide until it is used, so a local that it is kept in is widened too.
#include "analyzer/ir/query.h"
#include "rules/support/builds.h"
#include "rules/support/fixes.h"

typedef struct {
    GHashTable *parents; // From each node of the function.
    const IrVariable *local;
    bool is_narrowed; // At some use of `local`.
} Flow;

static void note_children(const IrNode *node, void *parents) {
    for (uint32_t i = 0; i < node->count; i++)
        g_hash_table_insert(parents, node->children[i], (IrNode *)node);
}

static bool is_wide(const IrType *type) {
    return type->kind == TYPE_INTEGER && type->size >= IR_LONG.size;
}

static bool is_conversion(const IrNode *node) {
    return node->kind == IR_UNARY && node->op == OP_CONVERT;
}

// Widening the result of `unsigned` arithmetic that went below 0 would not bring it back.
static void note_wrapping(const IrNode *node, void *may_wrap) {
    *(bool *)may_wrap |= node->kind == IR_BINARY && node->op == OP_SUBTRACT && !node->type->is_signed;
}

// Follows a value through sums and products to the node that does something else with it.
static const IrNode *user_of(const Flow *flow, const IrNode **value) {
    for (const IrNode *user; (user = g_hash_table_lookup(flow->parents, *value)); *value = user) {
        const bool is_arithmetic = user->kind == IR_BINARY && user->op <= OP_MULTIPLY;
        const bool changes_sign = is_conversion(user) && user->is_implicit &&
                                  user->type->kind == TYPE_INTEGER && user->type->size == IR_INT.size;
        if (!is_arithmetic && !changes_sign) return user;
    }
    return NULL;
}

static bool takes_wide(const IrNode *user, const IrNode *value) {
    return (is_conversion(user) && is_wide(user->type)) ||
           (user->kind == IR_INDEX && user->children[1] == value);
}

static void check_use(const IrNode *node, void *context) {
    Flow *flow = context;
    if (node->kind != IR_VARIABLE || node->variable != flow->local) return;
    const IrNode *value = g_hash_table_lookup(flow->parents, node);
    if (value->kind == IR_STORE || value->kind == IR_UPDATE) {
        flow->is_narrowed |= value->kind == IR_UPDATE && value->op != OP_ADD;
        return;
    }
    const IrNode *user = value->kind == IR_LOAD ? user_of(flow, &value) : NULL;
    // A negative `int` that is compared as `unsigned` would then be compared as negative.
    const bool is_compared = user && user->kind == IR_BINARY && ir_is_comparison(user->op) &&
                             user->operand_type->is_signed == flow->local->type->is_signed;
    flow->is_narrowed |= !user || !(takes_wide(user, value) || is_compared);
}

// The words that give a local its type, if they are plain and it is the only one that they declare.
static Span type_of_local(Written *written, const IrVariable *local) {
    const Token *name = local->name ? written_token(written, local->range, local->name) : NULL;
    if (!name || !token_is(name + 1, "=")) return (Span){0};
    const Token *first = name;
    while (token_is(first - 1, "int unsigned int32_t uint32_t")) first--;
    for (const Token *at = name; *at->text && !token_is(at, ";"); at++) {
        if (token_is(at, ",")) return (Span){0};
        if (token_is(at, "( [ {")) at = token_closing(at);
        if (!*at->text) break;
    }
    return first < name && token_is(first - 1 - token_is(first - 1, "const"), "; { } (") ? (Span){first, name}
                                                                                         : (Span){0};
}

// The cast takes the first token's operand, so all that lies between must be widened along with it.
static bool widens_from_the_left(Written *written, const IrNode *operation) {
    const Span whole = written_span(written, operation->range);
    for (const IrNode *at = operation;;) {
        const IrNode *left = at->children[0];
        while (is_conversion(left) && left->is_implicit) left = left->children[0];
        const Span span = written_span(written, left->range), own = written_span(written, at->range);
        if (at->op != OP_ADD && at->op != OP_MULTIPLY) return false;
        if (!span.first || own.first != whole.first) return false;
        if (token_is(whole.first, "(") && token_is(token_closing(whole.first) + 1, "+ *") &&
            span.end <= token_closing(whole.first) + 1)
            return true;
        if (span.first != whole.first || !token_is(span.end, ir_operator_text(at->op))) return false;
        if (left->kind != IR_BINARY)
            return !span_find(span, "+ - * / % < > & | ^ ?") || token_is(span.end - 1, ") ]");
        at = left;
    }
}

void fix_overflow(Report *report, Finding *finding, const Hazard *overflow) {
    const IrNode *operation = overflow->place.node, *value = operation;
    const IrFunction *holder = overflow->overflow.function;
    const WrittenFunction *function = holder ? written_function(report->written, holder) : NULL;
    if (!operation || operation->kind != IR_BINARY || !function ||
        span_length(function->body) > LONGEST_FIXED_TOKENS ||
        !widens_from_the_left(report->written, operation))
        return;
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    ir_walk(holder->body, note_children, parents);
    Flow flow = {.parents = parents};
    const IrNode *user = user_of(&flow, &value);
    bool may_wrap = false;
    ir_walk(value, note_wrapping, &may_wrap);
    if (!user || may_wrap) return;

    if (!takes_wide(user, value)) {
        if (user->kind != IR_STORE || !ir_is_local(user->children[0]) || !is_same_in_every_build(function))
            return;
        flow.local = user->children[0]->variable;
        ir_walk(holder->body, check_use, &flow);
        const Span type = type_of_local(report->written, flow.local);
        if (!type.first || flow.is_narrowed || flow.local->is_exposed ||
            g_hash_table_contains(function->unseen, g_intern_string(flow.local->name)))
            return;
        finding_fix(finding,
                    (SourceRange){flow.local->range.file, type.first->line, type.first->column,
                                  type.end[-1].line, type.end[-1].end_column},
                    flow.local->type->is_signed ? "long long" : "size_t");
    }
    SourceRange start = operation->range;
    start.end_line = start.line;
    start.end_column = start.column;
    finding_fix(finding, start, operation->type->is_signed ? "(long long)" : "(size_t)");
}
