// Rounds up a grid that is written `n / block`. The kernel must have a guard for the threads that this adds.
#include "analyzer/ir/query.h"
#include "rules/support/builds.h"
#include "rules/support/fixes.h"

typedef struct {
    const WrittenFunction *kernel;
    int axis;
    bool has_index;
} Sources;

static void note_source(const IrNode *node, void *context) {
    Sources *sources = context;
    sources->has_index |= node->kind == IR_BUILTIN && node->number == 3 * BUILTIN_BLOCK_INDEX + sources->axis;
    if (node->kind != IR_LOAD || !ir_is_local(node->children[0]) || !node->children[0]->variable->name)
        return;
    const IrVariable *local = node->children[0]->variable;
    const IrNode *value = written_only_setter(sources->kernel, local);
    // A value that is given after its use can't be what is compared, and could lead in a circle.
    if (value && source_compare(value->range, node->range) < 0 && value->range.end_line <= node->range.line &&
        (value->range.end_line < node->range.line || value->range.end_column <= node->range.column))
        ir_walk(value, note_source, sources);
}

typedef struct {
    Sources blank;
    const IrNode *store;
    bool has_passed_guard, is_guarded;
} Search;

static void note_comparison(const IrNode *node, void *context) {
    Search *search = context;
    if (node->kind != IR_BINARY || node->op < OP_LESS || node->op > OP_GREATER_EQUAL) return;
    Sources left = search->blank, right = search->blank;
    ir_walk(node->children[0], note_source, &left);
    ir_walk(node->children[1], note_source, &right);
    search->has_passed_guard |= left.has_index != right.has_index;
}

// A guard is a test of the block's index around the store, or before it with a return.
static void find_store(Search *search, const IrNode *node) {
    search->is_guarded |= node == search->store && search->has_passed_guard;
    const bool had_passed = search->has_passed_guard;
    if (node->kind == IR_IF) ir_walk(node->children[0], note_comparison, search);
    for (uint32_t i = 0; i < node->count; i++) find_store(search, node->children[i]);
    if (node->kind == IR_IF && !ir_always_leaves(node->children[1], TRAIT_RETURNS))
        search->has_passed_guard = had_passed;
}

static bool has_guard(Written *written, const Hazard *shortfall) {
    const WrittenFunction *kernel = written_function(written, shortfall->launch->kernel);
    const Place place = shortfall->first.place;
    Search search = {.blank = {.kernel = kernel, .axis = shortfall->shortfall.axis}, .store = place.node};
    for (int i = 0; i < MAX_CALLERS && place.callers[i]; i++) search.store = place.callers[i];
    if (!is_same_in_every_build(kernel)) return false;
    find_store(&search, kernel->function->body);
    return search.is_guarded;
}

// The value that a local is declared with, if `use` is its only other mention: a count of blocks may also
// size a buffer, or serve another kernel.
static Span declared_value(const WrittenFunction *host, const Token *use) {
    const Token *name = NULL;
    for (const Token *at = host->head.first; at < host->body.end; at++) {
        if (at->text != use->text || at == use || token_is(at - 1, ". -> ::")) continue;
        if (name || at < host->body.first || at > use) return (Span){0};
        name = at;
    }
    if (!name || !(token_is_name(name - 1) || token_is(name - 1, ",")) || token_is(name - 1, "else return"))
        return (Span){0};
    if (token_is(name + 1, "( {")) return (Span){name, token_closing(name + 1) + 1};
    const Token *end = name + 2;
    while (end < use && !token_is(end, "; ,"))
        end = token_is(end, "( [ {") ? token_closing(end) + 1 : end + 1;
    return token_is(name + 1, "=") && end < use ? (Span){name + 2, end} : (Span){0};
}

// What gives the grid its extent along `axis`.
static Span extent_in(const WrittenFunction *host, Span grid, unsigned axis) {
    if (!grid.first || grid.first >= grid.end) return (Span){0};
    if (span_length(grid) == 1 && token_is_name(grid.first)) {
        const Span value = declared_value(host, grid.first);
        const bool is_constructed = value.first && value.first->text == grid.first->text;
        return is_constructed ? extent_in(host, token_list_item(value.first + 1, axis), 0)
                              : extent_in(host, value, axis);
    }
    const Token *open = grid.first + token_is(grid.first, "dim3");
    if (token_is(open, "( {") && token_closing(open) == grid.end - 1)
        return extent_in(host, token_list_item(open, axis), 0);
    return axis == 0 ? grid : (Span){0};
}

typedef struct {
    Written *written;
    Span text;
    const IrNode *found;
} Quotient;

static void match_quotient(const IrNode *node, void *context) {
    Quotient *quotient = context;
    if (node->kind != IR_BINARY || node->op != OP_DIVIDE || node->type->kind != TYPE_INTEGER) return;
    const Span span = written_span(quotient->written, node->range);
    if (span.first == quotient->text.first && span.end == quotient->text.end) quotient->found = node;
}

static void note_effect(const IrNode *node, void *has_effect) {
    *(bool *)has_effect |= node->kind == IR_UPDATE || (node->kind >= IR_CALL && node->kind <= IR_OPAQUE);
}

static const Token *last_slash(Span span) {
    const Token *slash = NULL;
    for (const Token *at = span.first; at < span.end; at++)
        if (token_is(at, "( [ {"))
            at = token_closing(at);
        else if (token_is(at, "/"))
            slash = at;
    return slash;
}

void fix_floored_grid(Report *report, Finding *finding, const Hazard *shortfall) {
    Written *written = report->written;
    const IrNode *launch = shortfall->launch->place.node;
    const WrittenFunction *host = launch && !launch->in_macro ? written_caller(written, launch) : NULL;
    if (!host || span_length(host->body) > LONGEST_FIXED_TOKENS || !has_guard(written, shortfall)) return;
    const Span text = extent_in(host, written_span(written, launch->children[LAUNCH_GRID]->range),
                                (unsigned)shortfall->shortfall.axis);
    const Token *slash = span_length(text) ? last_slash(text) : NULL;
    // With a sum in it, it is rounded already and wrong for another reason.
    if (!slash || span_find(text, "+")) return;
    Quotient quotient = {written, text, NULL};
    ir_walk(host->function->body, match_quotient, &quotient);
    const Span divisor = {slash + 1, text.end};
    bool has_effect = span_find(divisor, "++ --") != NULL;
    if (quotient.found)
        ir_walk(quotient.found->children[1], note_effect, &has_effect);
    else if (span_find(text, "( - * % < > ? & | ^") || last_slash((Span){text.first, slash}))
        return; // It is a constant, and only the simplest kind is known to be a quotient.
    if (has_effect) return;

    int64_t number = 0;
    const bool is_literal = span_length(divisor) == 1 && token_number(divisor.first, &number);
    const char *file = launch->range.file;
    finding_fix(
        finding,
        (SourceRange){file, text.first->line, text.first->column, text.first->line, text.first->column}, "(");
    finding_fix(
        finding,
        (SourceRange){file, slash[-1].line, slash[-1].end_column, slash[-1].line, slash[-1].end_column}, "%s",
        is_literal ? say(report, " + %" PRId64 ")", number - 1)
                   : say(report, " + %s - 1)", span_text(divisor)));
}
