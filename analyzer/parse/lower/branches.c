// Lowers `if`, `switch` and labels.
#include "analyzer/parse/lower/lowering.h"

enum { MAX_CASES_IN_RANGE = 256 };

// `case 1 ... 4:` becomes four labels.
static void append_cases(Lowering *lowering, CXCursor statement, Cursors children, GPtrArray *list) {
    IrNode *first = lower_constant(lowering, children.at[0]);
    IrNode *label = NODE(lowering, IR_CASE, &IR_VOID, first ? first : lower_value(lowering, children.at[0]));
    g_ptr_array_add(list, label);
    if (children.count < 3) return;
    const IrNode *last = lower_constant(lowering, children.at[1]);
    const uint64_t more = first && last ? (uint64_t)last->number - (uint64_t)first->number : UINT64_MAX;
    if (more >= MAX_CASES_IN_RANGE) {
        with_loss(located(lowering, label, statement), LOSS_JUMP);
        return;
    }
    for (uint64_t i = 1; i <= more; i++)
        g_ptr_array_add(list,
                        NODE(lowering, IR_CASE, &IR_VOID,
                             build_integer(lowering, first->type, (int64_t)((uint64_t)first->number + i))));
}

void append_label(Lowering *lowering, CXCursor statement, Cursors children, GPtrArray *list) {
    if (statement.kind == CXCursor_CaseStmt) {
        append_cases(lowering, statement, children, list);
        return;
    }
    IrNode *label = build_leaf(lowering, statement.kind == CXCursor_LabelStmt ? IR_LABEL : IR_CASE, &IR_VOID);
    if (label->kind == IR_LABEL) label->label = spelling_of(statement);
    g_ptr_array_add(list, label);
}

static enum CXChildVisitResult find_label(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                          G_GNUC_UNUSED CXClientData data) {
    if (is_label(cursor)) return CXChildVisit_Break;
    return clang_isStatement(cursor.kind) && cursor.kind != CXCursor_SwitchStmt ? CXChildVisit_Recurse
                                                                                : CXChildVisit_Continue;
}

static bool may_be_jumped_into(CXCursor statement) {
    const enum CXChildVisitResult own = find_label(statement, statement, NULL);
    return own == CXChildVisit_Break ||
           (own == CXChildVisit_Recurse && clang_visitChildren(statement, find_label, NULL));
}

// The init-statement runs before the condition's variable is made, but libclang lists it second.
static IrNode *lower_prelude(Lowering *lowering, Cursors parts) {
    if (parts.count == 2 && is_variable(parts.at[0]))
        return lower_block(lowering, IR_SEQUENCE, (Cursors){(CXCursor[]){parts.at[1], parts.at[0]}, 2});
    return lower_block(lowering, IR_SEQUENCE, parts);
}

static IrNode *after_prelude(Lowering *lowering, IrNode *prelude, IrNode *main) {
    return prelude->count ? NODE(lowering, IR_BLOCK, &IR_VOID, prelude, main) : main;
}

static IrNode *lower_folded_if(Lowering *lowering, IrNode *condition, Cursors sides, unsigned live) {
    if (1 - live < sides.count) {
        const SourceRange range = range_of(lowering, sides.at[1 - live]);
        if (range.file) g_array_append_val(lowering->body.function->folded, range);
    }
    IrNode *side = live < sides.count ? lower_statement(lowering, sides.at[live]) : build_nothing(lowering);
    return condition->kind == IR_INTEGER ? side
                                         : NODE(lowering, IR_BLOCK, &IR_VOID,
                                                as_statement(lowering, condition, condition->range), side);
}

IrNode *lower_if(Lowering *lowering, CXCursor statement, Cursors children) {
    unsigned test = 0;
    while (test + 2 < children.count &&
           (!clang_isExpression(children.at[test].kind) || children.count - test > 3))
        test++;
    if (test + 1 >= children.count) return lower_opaque(lowering, statement).node;
    // `if (a; b) c;` and `if (a) b; else c;` have the same children.
    const bool is_ambiguous = children.count - test == 3 && is_test(children.at[test + 1]);
    const unsigned clauses = is_ambiguous ? clauses_of(lowering, statement) : CLAUSES_KNOWN;
    const bool has_initial = test > 0 && (test > 1 || !is_variable(children.at[0]));
    test += is_ambiguous && !has_initial && (clauses & CLAUSE_INITIAL || !is_test(children.at[test]));

    IrNode *prelude = lower_prelude(lowering, (Cursors){children.at, test});
    IrNode *condition = lower_condition(lowering, children.at[test]);
    const Cursors sides = {children.at + test + 1, children.count - test - 1};
    const IrNode *outcome = known_outcome(condition);
    const unsigned dead = outcome && outcome->number;
    if (outcome && (dead >= sides.count || !may_be_jumped_into(sides.at[dead])))
        return after_prelude(lowering, prelude, lower_folded_if(lowering, condition, sides, 1 - dead));
    IrNode *yes = lower_statement(lowering, sides.at[0]);
    IrNode *no = sides.count > 1 ? lower_statement(lowering, sides.at[1]) : build_nothing(lowering);
    IrNode *node =
        with_loss(NODE(lowering, IR_IF, &IR_VOID, condition, yes, no), clauses ? LOSS_NONE : LOSS_CONSTRUCT);
    node->range = condition->range;
    return after_prelude(lowering, prelude,
                         as_statement(lowering, node, range_of(lowering, children.at[test])));
}

IrNode *lower_switch(Lowering *lowering, CXCursor statement, Cursors children) {
    if (children.count < 2) return lower_opaque(lowering, statement).node;
    IrNode *prelude = lower_prelude(lowering, (Cursors){children.at, children.count - 2});
    const CXCursor subject = children.at[children.count - 2];
    const CXCursor body = children.at[children.count - 1];
    IrNode *value = lower_value(lowering, subject);
    IrNode *cases = body.kind == CXCursor_CompoundStmt ? lower_statement(lowering, body)
                                                       : lower_block(lowering, IR_BLOCK, (Cursors){&body, 1});
    IrNode *node = as_statement(lowering, NODE(lowering, IR_SWITCH, &IR_VOID, value, cases),
                                range_of(lowering, subject));
    lowering->body.has_labels = true;
    return after_hidden_clause(lowering, statement, children.at[0], after_prelude(lowering, prelude, node));
}

// The statements around a node, from the inside out.
typedef struct Ancestry {
    IrNode *node;
    const struct Ancestry *outer;
} Ancestry;

static bool sees_label(const Ancestry *ancestry, const char *label) {
    for (; ancestry; ancestry = ancestry->outer)
        for (uint32_t i = 0; i < ancestry->node->count; i++)
            if (ancestry->node->children[i]->kind == IR_LABEL && ancestry->node->children[i]->label == label)
                return true;
    return false;
}

static void mark_jumps_within(IrNode *node, const Ancestry *outer) {
    if (node->kind == IR_GOTO && !sees_label(outer, node->label)) node->loss = LOSS_JUMP;
    if (node->kind == IR_CASE) {
        const Ancestry *owner = outer;
        while (owner && owner->node->kind != IR_SWITCH) owner = owner->outer;
        if (owner && (owner != outer->outer || node->loss)) owner->node->loss = LOSS_JUMP;
    }
    const Ancestry ancestry = {node, outer};
    for (uint32_t i = 0; i < node->count; i++) mark_jumps_within(node->children[i], &ancestry);
}

void mark_nested_jumps(IrNode *body) {
    mark_jumps_within(body, NULL);
}
