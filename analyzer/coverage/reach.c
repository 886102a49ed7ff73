#include "analyzer/coverage/reach.h"

Reach *reach_new(void) {
    Reach *reach = g_new0(Reach, 1);
    reach->flags = g_hash_table_new(NULL, NULL);
    return reach;
}

void reach_free(Reach *reach) {
    g_hash_table_unref(reach->flags);
    g_clear_pointer(&reach->asked, g_ptr_array_unref);
    g_free(reach);
}

typedef struct {
    Reach *reach;
    const Ledger *ledger;
} Query;

static void note_asked(const IrNode *node, void *context) {
    const Query *query = context;
    if (node->statement && ledger_asks_about(query->ledger, *node->statement))
        g_ptr_array_add(query->reach->asked, (void *)node);
}

void reach_ask(Reach *reach, const GPtrArray *functions, const Ledger *ledger) {
    if (!ledger->asked.file) return;
    if (!reach->asked) reach->asked = g_ptr_array_new();
    for (guint i = 0; i < functions->len; i++) {
        const IrNode *body = ((const IrFunction *)functions->pdata[i])->body;
        if (body) ir_walk(body, note_asked, &(Query){reach, ledger});
    }
}

unsigned reach_flags(const Reach *reach, const IrNode *node) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(reach->flags, node));
}

void reach_note(Reach *reach, const IrNode *node, unsigned flags) {
    const unsigned known = reach_flags(reach, node);
    if (reach->asked && flags & REACH_RAN) reach->ran_asked |= g_ptr_array_find(reach->asked, node, NULL);
    if (flags & ~known) g_hash_table_insert(reach->flags, (void *)node, GUINT_TO_POINTER(known | flags));
}

static bool has_run(const Reach *reach, const IrNode *node) {
    return node && reach_flags(reach, node) & REACH_RAN;
}

typedef struct {
    const Reach *reach;
    NeedsRun needs_run;
    void *context;
    GArray *missed;
    bool has_lost_jump;
} Search;

static void search_node(Search *search, const IrNode *node);

static void add_missed(Search *search, Missed missed) {
    while (missed.count && !search->needs_run(missed.statements[0], search->context)) {
        missed.statements++;
        missed.count--;
    }
    while (missed.count && !search->needs_run(missed.statements[missed.count - 1], search->context))
        missed.count--;
    missed.follows_lost_jump = search->has_lost_jump;
    if (missed.count) g_array_append_val(search->missed, missed);
}

// `parent` is the switch whose body this is, or NULL.
static void search_block(Search *search, const IrNode *block, const IrNode *parent) {
    const IrNode *before = NULL;
    for (uint32_t i = 0; i < block->count;) {
        const uint32_t first = i++;
        if (has_run(search->reach, block->children[first])) {
            before = block->children[first];
            search_node(search, before);
            continue;
        }
        while (i < block->count && !has_run(search->reach, block->children[i]) &&
               block->children[i]->kind != IR_CASE)
            i++;
        if (block->children[first]->kind == IR_CASE) before = NULL;
        add_missed(search,
                   (Missed){&block->children[first], i - first, before ? NULL : parent, before, false});
    }
}

static void search_node(Search *search, const IrNode *node) {
    if (node->kind == IR_BLOCK) {
        search_block(search, node, NULL);
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const bool is_side = (node->kind == IR_IF && i > 0) || (node->kind == IR_LOOP && i == 1);
        if (node->kind == IR_SWITCH && i == 1)
            search_block(search, node->children[i], node);
        else if (is_side && !has_run(search->reach, node->children[i]))
            add_missed(search, (Missed){&node->children[i], 1, node, NULL, false});
        // A loop's step, and a destructor's call, may not have run though the statement has.
        else if (node->kind != IR_DECLARE && (node->kind != IR_LOOP || i < 2))
            search_node(search, node->children[i]);
    }
}

GArray *reach_missed(const Reach *reach, const GPtrArray *functions, NeedsRun needs_run, void *context) {
    Search search = {reach, needs_run, context, g_array_new(false, false, sizeof(Missed)), false};
    for (guint i = 0; i < functions->len; i++) {
        const IrNode *body = ((const IrFunction *)functions->pdata[i])->body;
        search.has_lost_jump = reach_flags(reach, body) & REACH_LOST_JUMP;
        if (has_run(reach, body)) search_node(&search, body);
    }
    return search.missed;
}

typedef struct {
    const Reach *reach;
    IrVisitor visit;
    void *context;
} Walk;

// In `a && b`, it is not `a` that keeps the runs away if that has gone both ways.
static void walk_operands(const Walk *walk, const IrNode *node) {
    const bool went_both_ways = node->kind == IR_IF && has_run(walk->reach, node->children[1]) &&
                                has_run(walk->reach, node->children[2]);
    if (!went_both_ways) walk->visit(node, walk->context);
    for (uint32_t i = went_both_ways; i < node->count; i++) walk_operands(walk, node->children[i]);
}

static void walk_condition(const Walk *walk, const IrNode *branch) {
    walk->visit(branch, walk->context);
    walk_operands(walk, branch->children[0]);
    for (uint32_t i = 0; branch->kind == IR_SWITCH && i < branch->children[1]->count; i++)
        if (branch->children[1]->children[i]->kind == IR_CASE)
            walk->visit(branch->children[1]->children[i], walk->context);
}

static void walk_exits(const Walk *walk, const IrNode *node) {
    const bool is_branch = node->kind == IR_IF || node->kind == IR_LOOP || node->kind == IR_SWITCH;
    if (!(node->traits & (TRAIT_JUMPS | TRAIT_TRAPS))) return;
    if (is_branch) walk_condition(walk, node);
    for (uint32_t i = is_branch; i < node->count; i++) walk_exits(walk, node->children[i]);
}

void missed_walk_tests(const Reach *reach, const Missed *missed, IrVisitor visit, void *context) {
    const Walk walk = {reach, visit, context};
    if (missed->parent) walk_condition(&walk, missed->parent);
    if (!missed->before) return;
    visit(missed->before, context);
    walk_exits(&walk, missed->before);
}

typedef struct {
    const Reach *reach;
    unsigned flags;
} Union;

static void unite_flags(const IrNode *node, void *context) {
    Union *all = context;
    all->flags |= reach_flags(all->reach, node);
}

unsigned missed_flags(const Reach *reach, const Missed *missed) {
    Union all = {reach, missed->follows_lost_jump ? REACH_LOST_JUMP : 0};
    missed_walk_tests(reach, missed, unite_flags, &all);
    return all.flags & ~REACH_RAN;
}

static void widen(SourceRange *span, SourceRange range) {
    if (!span->file) *span = range;
    if (!range.file || range.file != span->file) return;
    if (source_compare(range, *span) < 0) {
        span->line = range.line;
        span->column = range.column;
    }
    if (range.end_line > span->end_line ||
        (range.end_line == span->end_line && range.end_column > span->end_column)) {
        span->end_line = range.end_line;
        span->end_column = range.end_column;
    }
}

// An argument's default, or a field's initialiser, is written far from the statement that runs it.
static void widen_by_statements(const IrNode *node, void *span) {
    if (node->statement) widen(span, *node->statement);
}

static SourceRange span_of(IrNode *const *statements, uint32_t count) {
    SourceRange span = {0};
    for (uint32_t i = 0; i < count; i++) ir_walk(statements[i], widen_by_statements, &span);
    return span.file ? span : statements[0]->range;
}

typedef struct {
    const Reach *reach;
    Ledger *ledger;
    GapReason reason;
    const IrFunction *kernel;
    const char *detail;
    GHashTable *callees;
} Record;

static void record_callee(const IrNode *node, void *context) {
    const Record *record = context;
    IrNode *body = node->kind == IR_CALL ? node->function->body : NULL;
    if (!body || has_run(record->reach, body) || !g_hash_table_add(record->callees, body)) return;
    // A helper of the host's that makes no CUDA call is for other tools.
    const SourceRange span =
        record->kernel || body->traits & TRAIT_CUDA ? span_of(&body, 1) : (SourceRange){0};
    if (span.file) ledger_gap(record->ledger, record->reason, record->kernel, span, "%s", record->detail);
    ir_walk(body, record_callee, context);
}

void missed_record(const Reach *reach, const Missed *missed, Ledger *ledger, GapReason reason,
                   const IrFunction *kernel, const char *detail) {
    g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
    Record record = {reach, ledger, reason, kernel, detail, callees};
    ledger_gap(ledger, reason, kernel, span_of(missed->statements, missed->count), "%s", detail);
    for (uint32_t i = 0; i < missed->count; i++) ir_walk(missed->statements[i], record_callee, &record);
}

// A node inside a statement that ran has run too, unless it is a statement or a side of its own.
static void record_ran(const Record *record, const IrNode *node) {
    if (node->statement) ledger_note_ran(record->ledger, *node->statement);
    if (node->loss)
        ledger_gap(record->ledger, node->loss == LOSS_UNPARSED ? GAP_NOT_PARSED : GAP_NOT_LOWERED,
                   record->kernel, node->range, "%s is not followed", ir_loss_text(node->loss));
    for (uint32_t i = 0; i < node->count; i++) {
        const bool is_separate =
            node->kind == IR_BLOCK || (node->kind == IR_IF && i > 0) || (node->kind == IR_LOOP && i == 1);
        if (!is_separate || has_run(record->reach, node->children[i])) record_ran(record, node->children[i]);
    }
}

void reach_record(const Reach *reach, const GPtrArray *functions, Ledger *ledger, const IrFunction *kernel) {
    const Record record = {.reach = reach, .ledger = ledger, .kernel = kernel};
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (!has_run(reach, function->body)) continue;
        record_ran(&record, function->body);
        for (guint j = 0; kernel && j < function->folded->len; j++)
            ledger_gap(ledger, GAP_DEAD, kernel, g_array_index(function->folded, SourceRange, j),
                       "a constant condition rules it out");
    }
}
