#include "rules/support/bounds.h"

#include "analyzer/ir/query.h"

enum { DEEPEST_EXPRESSION = 24, LONGEST_SHIFT = 16 };

// About a local, or else about an expression that a condition has tested.
typedef struct {
    const IrVariable *local;
    const IrNode *expression;
    Bounds bounds;
} Known;

static void add_upper(const Names *names, Bounds *bounds, Formula upper) {
    for (unsigned i = 0; i < bounds->upper_count; i++) {
        if (formula_is_at_most(names, bounds->uppers[i], upper)) return;
        if (!formula_is_at_most(names, upper, bounds->uppers[i])) continue;
        bounds->uppers[i] = upper;
        return;
    }
    if (upper.is_known && bounds->upper_count < MOST_UPPER_BOUNDS)
        bounds->uppers[bounds->upper_count++] = upper;
}

static void add_uppers(const Names *names, Bounds *bounds, const Bounds *from, double shift) {
    for (unsigned i = 0; i < from->upper_count; i++)
        add_upper(names, bounds, formula_sum(from->uppers[i], formula_number(shift)));
}

static bool is_at_least(const Names *names, const Bounds *bounds, double least) {
    return formula_is_at_most(names, formula_number(least), bounds->lower);
}

Bounds bounds_exact(Formula formula) {
    return (Bounds){formula, {formula}, formula.is_known};
}

// For an operation that never falls as an operand grows.
static Bounds pairwise(const Names *names, const Bounds *a, const Bounds *b,
                       Formula (*join)(Formula, Formula)) {
    Bounds result = {.lower = join(a->lower, b->lower)};
    for (unsigned i = 0; i < a->upper_count; i++)
        for (unsigned j = 0; j < b->upper_count; j++)
            add_upper(names, &result, join(a->uppers[i], b->uppers[j]));
    return result;
}

Bounds bounds_sum(const Names *names, const Bounds *a, const Bounds *b) {
    return pairwise(names, a, b, formula_sum);
}

static Bounds negated(const Bounds *bounds) {
    Bounds result = bounds_exact(formula_difference(formula_number(0), bounds->lower));
    result.lower =
        bounds->upper_count ? formula_difference(formula_number(0), bounds->uppers[0]) : (Formula){0};
    return result;
}

static bool is_number(const Bounds *bounds, int64_t *number) {
    double lower = 0, upper = 0;
    if (!bounds->upper_count || !formula_is_number(bounds->lower, &lower) ||
        !formula_is_number(bounds->uppers[0], &upper))
        return false;
    *number = (int64_t)lower;
    return lower == upper;
}

static Bounds quotient(const Names *names, const Bounds *dividend, int64_t divisor) {
    int64_t whole = 0;
    if (divisor < 1 || !is_at_least(names, dividend, 0)) return (Bounds){0};
    if (is_number(dividend, &whole)) {
        whole /= divisor;
        return bounds_exact(formula_number((double)whole));
    }
    Bounds result = {.lower = formula_number(0)};
    for (unsigned i = 0; i < dividend->upper_count; i++) {
        double number = 0;
        const bool is_constant = formula_is_number(dividend->uppers[i], &number);
        whole = (int64_t)number / divisor;
        if (is_constant)
            add_upper(names, &result, formula_number((double)whole));
        else if ((divisor & (divisor - 1)) == 0)
            add_upper(names, &result,
                      formula_product(dividend->uppers[i], formula_number(1 / (double)divisor)));
    }
    return result;
}

static Bounds operate(const Names *names, IrOperator op, const Bounds *a, Bounds b) {
    int64_t number = 0;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
        if (!is_number(&b, &number) || number < 0 || number > LONGEST_SHIFT) return (Bounds){0};
        b = bounds_exact(formula_number(1 << number));
        op = op == OP_SHIFT_LEFT ? OP_MULTIPLY : OP_DIVIDE;
    }
    const bool a_is_natural = is_at_least(names, a, 0), b_is_natural = is_at_least(names, &b, 0);
    Bounds result = {.lower = a_is_natural && b_is_natural ? formula_number(0) : (Formula){0}};
    switch (op) {
    case OP_SUBTRACT: b = negated(&b); return bounds_sum(names, a, &b);
    case OP_ADD: return bounds_sum(names, a, &b);
    case OP_MULTIPLY: return a_is_natural && b_is_natural ? pairwise(names, a, &b, formula_product) : result;
    case OP_DIVIDE: return is_number(&b, &number) ? quotient(names, a, number) : result;
    case OP_REMAINDER:
        if (b_is_natural) add_uppers(names, &result, &b, -1);
        return result;
    case OP_AND:
    case OP_MINIMUM:
        if (a_is_natural) add_uppers(names, &result, a, 0);
        if (b_is_natural) add_uppers(names, &result, &b, 0);
        return result;
    default: return (Bounds){0};
    }
}

static bool is_wide_integer(const IrType *type) {
    return type->kind == TYPE_INTEGER && type->size >= IR_INT.size;
}

static const IrNode *without_widening(const IrNode *node) {
    while (node->kind == IR_UNARY && node->op == OP_CONVERT && is_wide_integer(node->type))
        node = node->children[0];
    return node;
}

static Span span_of(const Knowledge *knowledge, const IrNode *node) {
    return written_span(knowledge->site->written, node->range);
}

// The local that `node` reads by its own name, if only assignments can change it.
static const IrVariable *local_read(const Knowledge *knowledge, const IrNode *node) {
    if (node->kind != IR_LOAD || !ir_is_local(node->children[0])) return NULL;
    const IrVariable *local = node->children[0]->variable;
    const bool is_named = written_token(knowledge->site->written, node->children[0]->range, local->name);
    return is_named && is_wide_integer(local->type) && !local->is_exposed ? local : NULL;
}

static void narrow(const Knowledge *knowledge, const IrVariable *local, const IrNode *node, Bounds *bounds) {
    const Names *names = &knowledge->site->names;
    for (guint i = 0; i < knowledge->known->len; i++) {
        const Known *known = knowledge->known->pdata[i];
        if (known->local != local ||
            (!local && !(ir_same_value(known->expression, node) &&
                         spans_are_equal(span_of(knowledge, known->expression), span_of(knowledge, node)))))
            continue;
        add_uppers(names, bounds, &known->bounds, 0);
        if (!bounds->lower.is_known || formula_is_at_most(names, bounds->lower, known->bounds.lower))
            bounds->lower = known->bounds.lower;
    }
}

static Bounds builtin_bounds(const Knowledge *knowledge, const IrNode *node) {
    const Formula size = knowledge->site->block[node->number % 3];
    const bool is_written = span_length(span_of(knowledge, node)) > 1; // And so is no macro.
    if (is_written && node->number / 3 == BUILTIN_BLOCK_SIZE && size.is_known) return bounds_exact(size);
    const bool is_thread = is_written && node->number / 3 == BUILTIN_THREAD_INDEX;
    Bounds bounds = bounds_exact(is_thread ? formula_difference(size, formula_number(1)) : (Formula){0});
    bounds.lower = formula_number(0);
    return bounds;
}

// An operator inside a macro has the place of one of its operands.
static bool is_written_operation(const Knowledge *knowledge, const IrNode *node) {
    const ptrdiff_t length = span_length(span_of(knowledge, node));
    return node->kind == IR_BINARY && span_length(span_of(knowledge, node->children[0])) < length &&
           span_length(span_of(knowledge, node->children[1])) < length;
}

static Bounds bounds_at(const Knowledge *knowledge, const IrNode *node, int depth) {
    node = without_widening(node);
    Bounds bounds = {0};
    if (!is_wide_integer(node->type) || depth > DEEPEST_EXPRESSION) return bounds;
    const Span span = span_of(knowledge, node);
    if (node->kind == IR_INTEGER && span_length(span) == 1)
        return bounds_exact(launch_site_constant(knowledge->site, span.first, node->number));
    if (node->kind == IR_BUILTIN) bounds = builtin_bounds(knowledge, node);
    if (is_written_operation(knowledge, node)) {
        const Bounds left = bounds_at(knowledge, node->children[0], depth + 1);
        bounds = operate(&knowledge->site->names, node->op, &left,
                         bounds_at(knowledge, node->children[1], depth + 1));
    }
    narrow(knowledge, local_read(knowledge, node), node, &bounds);
    return bounds;
}

Bounds bounds_of(const Knowledge *knowledge, const IrNode *value) {
    return bounds_at(knowledge, value, 0);
}

static void learn(Knowledge *knowledge, Known known) {
    if (known.bounds.lower.is_known || known.bounds.upper_count)
        g_ptr_array_add(knowledge->known, g_rc_box_dup(sizeof known, &known));
}

Knowledge knowledge_new(LaunchSite *site) {
    Knowledge knowledge = {site, g_ptr_array_new_with_free_func(g_rc_box_release)};
    const IrFunction *kernel = site->kernel->function;
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        if (is_wide_integer(kernel->parameters[i]->type))
            learn(&knowledge,
                  (Known){kernel->parameters[i], NULL, bounds_exact(launch_site_argument(site, i))});
    return knowledge;
}

Knowledge knowledge_copy(const Knowledge *knowledge) {
    Knowledge copy = {knowledge->site, g_ptr_array_new_with_free_func(g_rc_box_release)};
    for (guint i = 0; i < knowledge->known->len; i++)
        g_ptr_array_add(copy.known, g_rc_box_acquire(knowledge->known->pdata[i]));
    return copy;
}

void knowledge_clear(Knowledge *knowledge) {
    g_ptr_array_unref(knowledge->known);
}

static bool mentions(const IrNode *node, const IrVariable *local) {
    for (uint32_t i = 0; i < node->count; i++)
        if (mentions(node->children[i], local)) return true;
    return node->kind == IR_VARIABLE && node->variable == local;
}

static void forget_local(const IrNode *address, void *knowledge) {
    GPtrArray *all = ((Knowledge *)knowledge)->known;
    for (guint i = all->len; i-- > 0;) {
        const Known *known = all->pdata[i];
        if (known->local ? known->local == address->variable : mentions(known->expression, address->variable))
            g_ptr_array_remove_index(all, i);
    }
}

void knowledge_forget(Knowledge *knowledge, const IrNode *tree) {
    ir_walk_assigned(tree, forget_local, knowledge);
}

void knowledge_assign(Knowledge *knowledge, const IrNode *assignment) {
    const IrVariable *local = assignment->children[0]->variable;
    const IrNode *value = without_widening(assignment->children[1]);
    Bounds bounds = assignment->kind == IR_STORE ? bounds_of(knowledge, value) : (Bounds){0};
    if (local->type->is_const && value->kind == IR_INTEGER) {
        // The initializer was folded, and only its text tells from what.
        const Token *name = written_token(knowledge->site->written, local->range, local->name);
        const bool is_plain = name && token_is(name + 1, "=") && token_is(name + 3, "; ,");
        bounds = bounds_exact(is_plain ? launch_site_constant(knowledge->site, name + 2, value->number)
                                       : (Formula){0});
    }
    forget_local(assignment->children[0], knowledge);
    learn(knowledge, (Known){local, NULL, bounds});
}

// Whether only an assignment to a local can change its value.
static bool is_steady(const Knowledge *knowledge, const IrNode *node) {
    node = without_widening(node);
    if (node->kind == IR_BINARY)
        return is_steady(knowledge, node->children[0]) && is_steady(knowledge, node->children[1]);
    return node->kind == IR_INTEGER || node->kind == IR_BUILTIN || local_read(knowledge, node);
}

static void learn_about(Knowledge *knowledge, const IrNode *node, Bounds bounds) {
    node = without_widening(node);
    if (is_steady(knowledge, node)) learn(knowledge, (Known){local_read(knowledge, node), node, bounds});
}

static void assume_order(Knowledge *knowledge, const IrNode *small, const IrNode *large, double gap) {
    const Names *names = &knowledge->site->names;
    const Bounds below = bounds_of(knowledge, small), above = bounds_of(knowledge, large);
    // As unsigned, a negative number passes for a huge one.
    if (!large->type->is_signed && !is_at_least(names, &above, 0)) return;
    Bounds capped = {0};
    add_uppers(names, &capped, &above, -gap);
    learn_about(knowledge, small, capped);
    learn_about(knowledge, large, (Bounds){.lower = formula_sum(below.lower, formula_number(gap))});
}

static void note_assignment(G_GNUC_UNUSED const IrNode *address, void *count) {
    ++*(unsigned *)count;
}

void knowledge_assume(Knowledge *knowledge, const IrNode *condition, bool truth) {
    unsigned assignments = 0;
    ir_walk_assigned(condition, note_assignment, &assignments);
    condition = ir_without_conversions(condition);
    if (assignments || condition->type->kind != TYPE_BOOL) return;
    if (condition->kind == IR_IF) { // A true `&&` and a false `||` tell of both sides.
        const IrNode *skipped = condition->children[truth ? 2 : 1];
        if (skipped->kind != IR_INTEGER || skipped->range.file || (skipped->number != 0) == truth) return;
        knowledge_assume(knowledge, condition->children[0], truth);
        knowledge_assume(knowledge, condition->children[truth ? 1 : 2], truth);
    }
    if (!is_written_operation(knowledge, condition) || !is_wide_integer(condition->children[0]->type)) return;
    const IrOperator op = condition->op;
    if (op < OP_LESS || op > OP_GREATER_EQUAL) {
        if (op == (truth ? OP_EQUAL : OP_NOT_EQUAL))
            assume_order(knowledge, condition->children[0], condition->children[1], 0);
        return;
    }
    const bool left_is_small = (op == OP_LESS || op == OP_LESS_EQUAL) == truth;
    const bool is_strict = (op == OP_LESS || op == OP_GREATER) == truth;
    assume_order(knowledge, condition->children[!left_is_small], condition->children[left_is_small],
                 is_strict);
}

typedef struct {
    const Knowledge *before;
    Knowledge *inside;
    GHashTable *assignments; // How many the loop has to each local.
} LoopEntry;

static void count_assignment(const IrNode *address, void *counts) {
    const unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, address->variable));
    g_hash_table_insert(counts, address->variable, GUINT_TO_POINTER(count + 1));
}

// A counter that moves only one way keeps the bound that it started with on the other side.
static void keep_counter(const IrNode *node, void *context) {
    const LoopEntry *entry = context;
    if (node->kind != IR_UPDATE || !ir_is_local(node->children[0])) return;
    const IrVariable *local = node->children[0]->variable;
    const IrNode *amount = ir_without_conversions(node->children[1]);
    const Names *names = &entry->before->site->names;
    const bool is_increment = amount->kind == IR_INTEGER && !amount->range.file;
    const Bounds step = is_increment ? bounds_exact(formula_number(1)) : bounds_of(entry->inside, amount);
    Bounds start = {0};
    narrow(entry->before, local, NULL, &start);
    if (GPOINTER_TO_UINT(g_hash_table_lookup(entry->assignments, local)) != 1 ||
        !is_at_least(names, &start, 0) || !is_at_least(names, &step, node->op == OP_MULTIPLY))
        return;
    switch (node->op) {
    case OP_ADD:
    case OP_MULTIPLY:
    case OP_SHIFT_LEFT: start.upper_count = 0; break;
    case OP_DIVIDE:
    case OP_SHIFT_RIGHT: start.lower = formula_number(0); break;
    case OP_SUBTRACT: start.lower = (Formula){0}; break;
    default: return;
    }
    learn(entry->inside, (Known){local, NULL, start});
}

void knowledge_enter_loop(Knowledge *knowledge, const IrNode *loop) {
    g_auto(Knowledge) before = knowledge_copy(knowledge);
    g_autoptr(GHashTable) assignments = g_hash_table_new(NULL, NULL);
    ir_walk_assigned(loop, count_assignment, assignments);
    knowledge_forget(knowledge, loop);
    ir_walk(loop, keep_counter, &(LoopEntry){&before, knowledge, assignments});
}
