// Lowers the four kinds of loop to one.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// The condition's variable is declared anew in each round.
static IrNode *lower_loop_condition(Lowering *lowering, Cursors parts) {
    IrNode *declare = parts.count > 1 ? lower_statement(lowering, parts.at[0]) : NULL;
    IrNode *condition = lower_condition(lowering, parts.at[parts.count - 1]);
    if (!declare) return condition;
    IrNode *both = NODE(lowering, IR_SEQUENCE, &IR_BOOL, declare, condition);
    both->range = condition->range;
    return both;
}

// Which of the first and the last clause are among the `parts`, where those alone settle it.
static unsigned evident_clauses(Cursors parts) {
    const bool declares = parts.count && parts.at[0].kind == CXCursor_DeclStmt;
    for (unsigned i = 0; i < parts.count; i++)
        if (is_variable(parts.at[i]))
            return CLAUSES_KNOWN | (i > 0 ? CLAUSE_INITIAL : 0) | (i + 2 < parts.count ? CLAUSE_LAST : 0);
    if (parts.count == 3) return CLAUSES_KNOWN | CLAUSE_INITIAL | CLAUSE_LAST;
    return parts.count == declares ? CLAUSES_KNOWN | (declares ? CLAUSE_INITIAL : 0) : 0;
}

static IrNode *lower_for(Lowering *lowering, CXCursor statement, Cursors children) {
    const Cursors parts = {children.at, children.count - 1};
    unsigned clauses = evident_clauses(parts);
    if (!clauses) clauses = clauses_of(lowering, statement);
    const unsigned starts = (clauses & CLAUSE_INITIAL) != 0;
    const unsigned steps = (clauses & CLAUSE_LAST) != 0;
    if (!clauses || starts + steps > parts.count) {
        IrNode *loss = build_loss(lowering, LOSS_CONSTRUCT, range_of(lowering, statement));
        return as_statement(lowering, loss, loss->range);
    }
    IrNode *start = starts ? lower_statement(lowering, parts.at[0]) : NULL;
    const Cursors tests = {parts.at + starts, parts.count - starts - steps};
    IrNode *condition =
        tests.count ? lower_loop_condition(lowering, tests) : build_integer(lowering, &IR_BOOL, 1);
    IrNode *step = steps ? lower_statement(lowering, parts.at[parts.count - 1]) : build_nothing(lowering);
    IrNode *loop = build_loop(lowering, condition, lower_statement(lowering, children.at[parts.count]), step);
    const CXSourceLocation keyword = clang_getCursorLocation(statement);
    as_statement(lowering, loop, tests.count ? condition->range : range_between(lowering, keyword, keyword));
    return starts ? NODE(lowering, IR_BLOCK, &IR_VOID, start, loop)
                  : NODE(lowering, IR_BLOCK, &IR_VOID, loop);
}

static IrNode *lower_while(Lowering *lowering, Cursors children) {
    IrNode *condition = lower_loop_condition(lowering, (Cursors){children.at, children.count - 1});
    IrNode *loop = build_loop(lowering, condition, lower_statement(lowering, children.at[children.count - 1]),
                              build_nothing(lowering));
    return as_statement(lowering, loop, condition->range);
}

static IrNode *lower_do(Lowering *lowering, Cursors children) {
    IrNode *body = lower_statement(lowering, children.at[0]);
    IrNode *condition = lower_condition(lowering, children.at[1]);
    IrNode *loop = build_loop(lowering, condition, body, build_nothing(lowering));
    loop->loop->tests_first = false;
    loop->loop->runs_once = condition->kind == IR_INTEGER && condition->number == 0;
    as_statement(lowering, loop, condition->range);
    if (loop->loop->runs_once && !(body->traits & (TRAIT_BREAKS | TRAIT_CONTINUES)))
        loop->exits = body->exits;
    return loop;
}

typedef struct {
    IrNode *first, *count;
} Elements;

static Elements elements_of(Lowering *lowering, IrNode *range, const IrType *type) {
    if ((type->kind == TYPE_ARRAY || type->library == LIBRARY_ARRAY) && type->size && type->element->size)
        return (Elements){range, build_integer(lowering, &IR_SIZE, type->size / type->element->size)};
    if (type->library == LIBRARY_LIST || type->library == LIBRARY_VECTOR)
        return (Elements){
            build_load(lowering, range, pointer_to(lowering, type->element)),
            build_load(lowering, build_offset(lowering, range, IR_ADDRESS.size, &IR_SIZE), &IR_SIZE)};
    // The standard library's other containers own what they hold, which is of no concern on the host.
    const bool is_plain = !lowering->body.function->on_device && g_str_has_prefix(type->name, "std::") &&
                          !strstr(type->name, "span<");
    return (Elements){NULL, with_loss(NODE(lowering, IR_OPAQUE, &IR_SIZE, range),
                                      is_plain ? LOSS_NONE : LOSS_IMPLICIT_CALL)};
}

// Starts a round by giving the loop's variable its element.
static IrNode *bind_element(Lowering *lowering, CXCursor declaration, IrNode *element,
                            const IrType *element_type) {
    if (!is_variable(declaration)) return NODE(lowering, IR_OPAQUE, &IR_VOID, element);
    IrVariable *variable = declare_local(lowering, declaration, clang_getCursorType(declaration));
    IrNode *address = build_variable(lowering, variable);
    IrNode *fill = NULL;
    if (variable->is_reference)
        fill = build_store(lowering, address, build_convert(lowering, element, variable->type));
    else if (ir_is_aggregate(variable->type) || ir_is_aggregate(element_type))
        fill = build_copy(lowering, address, element, variable->type);
    else
        fill =
            build_store(lowering, address,
                        build_convert(lowering, build_load(lowering, element, element_type), variable->type));
    return NODE(lowering, IR_SEQUENCE, &IR_VOID, build_declare(lowering, variable, NULL), fill,
                declaration.kind == CXCursor_UnexposedDecl ? lower_bindings(lowering, declaration, variable)
                                                           : build_nothing(lowering));
}

// The children are the variable, the range and the body.
static IrNode *lower_range_for(Lowering *lowering, Cursors children) {
    const CXCursor range = children.at[children.count - 2];
    const IrType *type = type_of(lowering, range);
    IrVariable *holder = new_local(lowering, NULL, pointer_to(lowering, type));
    IrVariable *counter = new_local(lowering, NULL, &IR_SIZE);
    IrVariable *limit = new_local(lowering, NULL, &IR_SIZE);
    IrNode *hold = build_store(lowering, build_variable(lowering, holder),
                               build_convert(lowering, lower_address(lowering, range), holder->type));
    const Elements elements =
        elements_of(lowering, build_load(lowering, build_variable(lowering, holder), holder->type), type);

    IrNode *position = build_load(lowering, build_variable(lowering, counter), &IR_SIZE);
    IrNode *element = elements.first ? build_index(lowering, elements.first, position, type->element)
                                     : build_leaf(lowering, IR_OPAQUE, &IR_ADDRESS);
    IrNode *bind =
        bind_element(lowering, children.at[0], located(lowering, element, range),
                     elements.first ? type->element : lower_type(lowering, plain_type_of(children.at[0])));
    IrNode *body =
        NODE(lowering, IR_BLOCK, &IR_VOID, bind, lower_statement(lowering, children.at[children.count - 1]));
    IrNode *condition = build_binary(lowering, OP_LESS, position,
                                     build_load(lowering, build_variable(lowering, limit), &IR_SIZE));
    IrNode *step = build_update(lowering, OP_ADD, build_variable(lowering, counter), &IR_SIZE,
                                build_integer(lowering, &IR_SIZE, 1));
    return NODE(
        lowering, IR_BLOCK, &IR_VOID, hold,
        build_store(lowering, build_variable(lowering, limit), located(lowering, elements.count, range)),
        build_store(lowering, build_variable(lowering, counter), build_integer(lowering, &IR_SIZE, 0)),
        as_statement(lowering, build_loop(lowering, condition, body, step), range_of(lowering, range)));
}

IrNode *lower_loop(Lowering *lowering, CXCursor statement) {
    const Cursors children = children_of(lowering, statement);
    if (children.count < (statement.kind == CXCursor_ForStmt ? 1 : 2))
        return lower_opaque(lowering, statement).node;
    switch (statement.kind) {
    case CXCursor_ForStmt: return lower_for(lowering, statement, children);
    case CXCursor_WhileStmt: return lower_while(lowering, children);
    case CXCursor_DoStmt: return lower_do(lowering, children);
    default:
        return after_hidden_clause(lowering, statement, children.at[0], lower_range_for(lowering, children));
    }
}
