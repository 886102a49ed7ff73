// Turns `tile[32][32]` into `tile[32][32 + 1]`.
#include "analyzer/ir/query.h"
#include "rules/support/advice.h"
#include "rules/support/written.h"

typedef struct {
    const IrVariable *tile;
    guint mentions, elements;
} Uses;

static bool names(const IrNode *node, const IrVariable *variable) {
    node = ir_without_conversions(node);
    return node->kind == IR_VARIABLE && node->variable == variable;
}

// A constant row may be the start of the whole tile, taken as flat.
static bool is_element(const IrNode *address, const IrVariable *tile) {
    const IrNode *row = address->kind == IR_INDEX ? ir_without_conversions(address->children[0]) : NULL;
    return row && row->kind == IR_INDEX && names(row->children[0], tile) &&
           ir_without_conversions(row->children[1])->kind != IR_INTEGER;
}

static void count_use(const IrNode *node, void *context) {
    Uses *uses = context;
    uses->mentions += node->kind == IR_VARIABLE && node->variable == uses->tile;
    uses->elements +=
        node->kind >= IR_LOAD && node->kind <= IR_UPDATE && is_element(node->children[0], uses->tile);
}

void fix_tile(Report *report, Finding *finding, const TrafficAdvice *conflict) {
    const IrVariable *tile = conflict->buffer.provenance.variable;
    const WrittenFunction *function = written_function(report->written, conflict->function);
    const Token *name = function ? span_find(written_span(report->written, tile->range), tile->name) : NULL;
    if (!name || name < function->body.first || name >= function->body.end || !token_is(name + 1, "[") ||
        conflict->function->is_instantiation)
        return;
    const Token *open = token_closing(name + 1) + 1;
    Uses uses = {.tile = tile};
    ir_walk(conflict->function->body, count_use, &uses);
    // The IR lacks a `sizeof`, and the code of other builds.
    guint written = 0;
    for (const Token *token = name + 1; token < function->body.end; token++)
        written += token->text == name->text;
    if (!token_is(open, "[") || !token_is(open + 2, "]") || uses.mentions != uses.elements ||
        written != uses.elements)
        return;
    const Token *length = open + 1;
    finding_fix(
        finding,
        (SourceRange){tile->range.file, length->line, length->end_column, length->line, length->end_column},
        " + 1");
}
