// Chooses the paths through an entry. Each path is run from the start; a branch not yet taken is reached by
// repeating the decisions that led to it. Branches that lead to CUDA calls come first, and if an earlier
// decision rules one out, that is taken back.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

enum {
    MAX_ATTEMPTS = 2,
    DECISION_STEPS = 40,
    // A path that ends this soon after a decision was ended by it.
    FATAL_STEPS = 600,
};

typedef enum { SIDE_TAKEN = 1 << 4, SIDE_FATAL = 1 << 5, SIDE_ATTEMPTS = SIDE_TAKEN - 1 } SideState;

typedef struct {
    GByteArray *decisions;
    void *side;
    const IrNode *test; // NULL after a trap.
    GHashTable *wishes; // How to decide after the last of `decisions`, or NULL; see decision_key.
} Detour;

typedef struct {
    Scalar condition;
    const IrNode *branch;
    bool was_insisted;
} Fork;

// The latest equality that was taken to hold so as to pass a check such as `version == 3 || version == 5`.
typedef struct {
    void *other_side; // NULL if there is none.
    guint position;
    int64_t steps;
} Alternative;

struct Explorer {
    GHashTable *sides; // Of SideState.
    GQueue major, minor;
    GByteArray *planned, *taken;
    GArray *forks;       // Of Fork, one for each of `taken`.
    GHashTable *wishes;  // Of the running detour.
    GHashTable *retried; // The sides for which a decision has been taken back.
    int paths, minor_paths;
    void *last_side, *last_other;
    guint last_position;
    int64_t last_steps;
    Alternative alternative;
};

static void detour_free(void *detour) {
    g_byte_array_unref(((Detour *)detour)->decisions);
    g_clear_pointer(&((Detour *)detour)->wishes, g_hash_table_unref);
    g_free(detour);
}

Explorer *explorer_new(void) {
    Explorer *explorer = g_new(Explorer, 1);
    *explorer = (Explorer){.sides = g_hash_table_new(NULL, NULL),
                           .planned = g_byte_array_new(),
                           .taken = g_byte_array_new(),
                           .forks = g_array_new(false, false, sizeof(Fork)),
                           .retried = g_hash_table_new(NULL, NULL)};
    return explorer;
}

void explorer_begin(Explorer *explorer, bool is_new_entry) {
    if (is_new_entry) g_hash_table_remove_all(explorer->sides);
    g_hash_table_remove_all(explorer->retried);
    g_clear_pointer(&explorer->wishes, g_hash_table_unref);
    g_array_set_size(explorer->forks, 0);
    g_queue_clear_full(&explorer->major, detour_free);
    g_queue_clear_full(&explorer->minor, detour_free);
    g_byte_array_set_size(explorer->planned, 0);
    g_byte_array_set_size(explorer->taken, 0);
    explorer->paths = explorer->minor_paths = 0;
    explorer->last_side = NULL;
}

void explorer_free(Explorer *explorer) {
    explorer_begin(explorer, true);
    g_hash_table_unref(explorer->sides);
    g_byte_array_unref(explorer->planned);
    g_byte_array_unref(explorer->taken);
    g_array_unref(explorer->forks);
    g_hash_table_unref(explorer->retried);
    g_free(explorer);
}

static unsigned state_of(const Explorer *explorer, const void *side) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(explorer->sides, side));
}

static void set_state(Explorer *explorer, void *side, unsigned state) {
    g_hash_table_insert(explorer->sides, side, GUINT_TO_POINTER(state));
}

static Detour *detour_at(const Explorer *explorer, guint position, bool truth, void *side,
                         const IrNode *test) {
    Detour *detour = g_new(Detour, 1);
    *detour =
        (Detour){g_byte_array_append(g_byte_array_new(), explorer->taken->data, position), side, test, NULL};
    g_byte_array_append(detour->decisions, &(guint8){truth}, 1);
    return detour;
}

// What lay beyond a decision that proved fatal is still to be seen.
static void retry_after_trap(Explorer *explorer, const Path *ended) {
    if (ended->machine->ending != REACH_TRAPPED || !explorer->last_side ||
        ended->machine->steps - explorer->last_steps > FATAL_STEPS)
        return;
    const unsigned state = state_of(explorer, explorer->last_side);
    set_state(explorer, explorer->last_side, state | SIDE_FATAL);
    if (!((state | state_of(explorer, explorer->last_other)) & SIDE_FATAL))
        g_queue_push_head(&explorer->major,
                          detour_at(explorer, explorer->last_position,
                                    !explorer->taken->data[explorer->last_position], NULL, NULL));
}

// A later check may refuse the value that passed an earlier one first.
static void retry_alternative(Explorer *explorer, const Path *ended) {
    const Alternative last = explorer->alternative;
    explorer->alternative.other_side = NULL;
    if (ended->machine->ending == REACH_TRAPPED && last.other_side &&
        ended->machine->steps - last.steps <= FATAL_STEPS &&
        g_hash_table_add(explorer->retried, last.other_side))
        g_queue_push_head(&explorer->major, detour_at(explorer, last.position, false, NULL, NULL));
}

static void note_abandoned(void *detour, void *reach) {
    if (((const Detour *)detour)->test) reach_note(reach, ((const Detour *)detour)->test, REACH_EXHAUSTED);
}

bool explorer_next(Explorer *explorer, const Path *ended) {
    retry_after_trap(explorer, ended);
    retry_alternative(explorer, ended);
    explorer->last_side = NULL;
    g_byte_array_set_size(explorer->taken, 0);
    g_array_set_size(explorer->forks, 0);
    const Budgets *budgets = analysis_budgets(ended->analysis);
    const int64_t steps = entry_steps(ended->analysis) + ended->machine->steps;
    while (explorer->paths < budgets->entry_paths && steps < budgets->entry_steps) {
        const bool is_minor = g_queue_is_empty(&explorer->major);
        Detour *detour = is_minor && explorer->minor_paths >= budgets->minor_paths
                             ? NULL
                             : g_queue_pop_head(is_minor ? &explorer->minor : &explorer->major);
        if (!detour) break;
        const bool is_needed = !detour->side || !(state_of(explorer, detour->side) & SIDE_TAKEN);
        g_byte_array_append(g_byte_array_set_size(explorer->planned, 0), detour->decisions->data,
                            detour->decisions->len);
        g_clear_pointer(&explorer->wishes, g_hash_table_unref);
        explorer->wishes = g_steal_pointer(&detour->wishes);
        detour_free(detour);
        explorer->paths += is_needed;
        explorer->minor_paths += is_needed && is_minor;
        if (is_needed) return true;
    }
    ended->analysis->has_spent_budget |= !g_queue_is_empty(&explorer->major) || steps >= budgets->entry_steps;
    g_queue_foreach(&explorer->major, note_abandoned, ended->analysis->reach);
    return false;
}

static bool recall(Analysis *analysis, const void *key, bool *answer) {
    void *stored = NULL;
    const bool is_known = g_hash_table_lookup_extended(analysis->reaches_cuda, key, NULL, &stored);
    *answer = stored != NULL;
    return is_known;
}

bool function_reaches_cuda(Analysis *analysis, IrFunction *function) {
    bool reaches = false;
    if (recall(analysis, function, &reaches)) return reaches;
    g_hash_table_insert(analysis->reaches_cuda, function, NULL);
    const IrNode *body = ir_body(analysis->facts->program, function);
    reaches = body && body->traits & TRAIT_CUDA;
    for (guint i = 0; i < function->callees->len && !reaches; i++) {
        IrFunction *callee = function->callees->pdata[i];
        reaches = callee->is_kernel || function_reaches_cuda(analysis, callee);
    }
    g_hash_table_insert(analysis->reaches_cuda, function, GINT_TO_POINTER(reaches));
    return reaches;
}

bool node_reaches_cuda(Analysis *analysis, const IrNode *node) {
    bool reaches = node->traits & TRAIT_CUDA || node->kind == IR_INDIRECT;
    if (reaches || recall(analysis, node, &reaches)) return reaches;
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
        reaches = node->function->is_kernel || function_reaches_cuda(analysis, node->function);
    for (uint32_t i = 0; i < node->count && !reaches; i++)
        reaches = node_reaches_cuda(analysis, node->children[i]);
    if (node->kind == IR_IF || node->kind == IR_SWITCH)
        g_hash_table_insert(analysis->reaches_cuda, (void *)node, GINT_TO_POINTER(reaches));
    return reaches;
}

static bool is_zero_test(const IrNode *node, IrOperator op) {
    return node->kind == IR_BINARY && node->op == op &&
           ir_without_conversions(node->children[1])->kind == IR_INTEGER &&
           ir_without_conversions(node->children[1])->number == 0;
}

// In `assert(!mask || mask->fits)` the pointer is optional, and more of the code runs with it than without.
static bool excuses_null(const IrNode *test) {
    if (test->kind != IR_IF || test->type->kind != TYPE_BOOL || test->children[1]->kind != IR_INTEGER ||
        !test->children[1]->number || !is_zero_test(test->children[0], OP_EQUAL))
        return false;
    const IrNode *tested = test->children[0]->children[0];
    if (is_zero_test(tested, OP_NOT_EQUAL)) tested = tested->children[0];
    return tested->type->kind == TYPE_POINTER;
}

static bool first_choice(Path *path, Scalar condition, const Question *question, void *const sides[2],
                         bool is_major) {
    const Explorer *explorer = path->analysis->explorer;
    if (question->insists) return question->preferred && !excuses_null(question->test);
    bool truth = false;
    if (explorer->wishes && decision_find(explorer->wishes, condition.fingerprint, &truth)) return truth;
    truth = question->has_preference ? question->preferred
                                     : !condition.term || symbols_satisfy(path->symbols, condition, true);
    const unsigned chosen = state_of(explorer, sides[truth]);
    const unsigned other = state_of(explorer, sides[!truth]);
    const bool may_roam = is_major && (!question->has_preference || question->branch->kind == IR_SWITCH);
    if (!(other & SIDE_FATAL) &&
        (chosen & SIDE_FATAL || (may_roam && chosen & SIDE_TAKEN && !(other & SIDE_TAKEN))))
        truth = !truth;
    return truth;
}

static void plan_detour(Path *path, Scalar condition, const IrNode *test, bool truth, void *side,
                        bool is_major) {
    Explorer *explorer = path->analysis->explorer;
    const unsigned state = state_of(explorer, side);
    if (state & SIDE_TAKEN || (state & SIDE_ATTEMPTS) >= MAX_ATTEMPTS) return;
    if (!is_major && (condition.marks & MARK_DATA ||
                      !function_reaches_cuda(path->analysis, (IrFunction *)path->machine->frame->function)))
        return;
    set_state(explorer, side, state + 1);
    g_queue_push_tail(is_major ? &explorer->major : &explorer->minor,
                      detour_at(explorer, explorer->taken->len, truth, side, test));
}

// A guard such as `if (rows < 0) rows = 0` is there for bad input, and what follows it says little.
static bool needs_negative_size(Path *path, Scalar condition) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, condition, found);
    for (guint i = 0; i < found->len; i++)
        if (((const Symbol *)found->pdata[i])->value < 0) return true;
    return false;
}

static bool share_symbol(Path *path, Scalar condition, const GPtrArray *symbols) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, condition, found);
    for (guint i = 0; i < found->len; i++)
        if (g_ptr_array_find((GPtrArray *)symbols, found->pdata[i], NULL)) return true;
    return false;
}

// The decision on this very condition, or else the latest of another branch on the same sizes; -1 for none.
static gssize find_obstacle(Path *path, Scalar condition, const IrNode *branch) {
    const GArray *forks = path->analysis->explorer->forks;
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    symbols_in(path->symbols, condition, symbols);
    gssize related = -1;
    for (guint i = forks->len; i-- > 0;) {
        const Fork *fork = &g_array_index(forks, Fork, i);
        const uint64_t other = fork->condition.fingerprint;
        if (other == condition.fingerprint || other == 1 - condition.fingerprint) return i;
        if (related < 0 && fork->branch != branch && !fork->was_insisted &&
            share_symbol(path, fork->condition, symbols))
            related = i;
    }
    return related;
}

static void copy_decision(void *key, void *truth, void *table) {
    g_hash_table_insert(table, key, truth);
}

// Plans a path that takes the obstacle the other way, and then goes as this one did, up to the wanted side.
static void plan_retry(Path *path, Scalar condition, const Question *question, bool wanted, void *side) {
    Explorer *explorer = path->analysis->explorer;
    const IrNode *branch = question->branch;
    const bool leads_on = branch->kind != IR_IF || question->test != branch ||
                          (node_reaches_cuda(path->analysis, branch->children[wanted ? 1 : 2]) &&
                           !ir_always_leaves(branch->children[wanted ? 1 : 2], TRAIT_TRAPS));
    if (!leads_on || state_of(explorer, side) & SIDE_TAKEN || !g_hash_table_add(explorer->retried, side))
        return;
    const gssize position = find_obstacle(path, condition, branch);
    if (position < 0) return;
    Detour *detour = detour_at(explorer, (guint)position, !explorer->taken->data[position], side, NULL);
    detour->wishes = g_hash_table_new(NULL, NULL);
    g_hash_table_foreach(path->decisions, copy_decision, detour->wishes);
    decision_note(detour->wishes, condition.fingerprint, wanted);
    g_queue_push_tail(&explorer->major, detour);
}

// `a == b || ...`, which the IR has as `a == b ? true : ...`.
static bool is_equality_or(const IrNode *test) {
    return test->kind == IR_IF && test->children[0]->kind == IR_BINARY && test->children[0]->op == OP_EQUAL &&
           test->children[1]->kind == IR_INTEGER && test->children[1]->number;
}

bool explorer_decide(Machine *machine, Scalar condition, const Question *question) {
    Path *path = machine->context;
    Explorer *explorer = path->analysis->explorer;
    bool truth = false;
    reach_note(machine->reach, question->test, REACH_BY_CHOICE);
    const bool is_major = !question->insists && node_reaches_cuda(path->analysis, question->branch);
    const uint64_t where =
        hash_mix((uintptr_t)question->test, is_major ? (uintptr_t)machine->frame->call : 0);
    void *const sides[2] = {GSIZE_TO_POINTER(hash_mix(where, 0)), GSIZE_TO_POINTER(hash_mix(where, 1))};
    if (decision_find(path->decisions, condition.fingerprint, &truth)) {
        if (is_major) plan_retry(path, condition, question, !truth, sides[!truth]);
        set_state(explorer, sides[truth], state_of(explorer, sides[truth]) | SIDE_TAKEN);
        return truth;
    }
    machine->steps += DECISION_STEPS;
    const guint position = explorer->taken->len;
    const bool is_planned = position < explorer->planned->len;
    const bool starts_detour = position + 1 == explorer->planned->len;
    truth = is_planned ? explorer->planned->data[position]
                       : first_choice(path, condition, question, sides, is_major);

    if (condition.term && !symbols_require(path->symbols, condition, truth)) {
        if (is_major) plan_retry(path, condition, question, truth, sides[truth]);
        truth = !truth;
        symbols_require(path->symbols, condition, truth);
        // The detour can't be taken, and the rest of this path has been seen.
        if (starts_detour) machine_stop(machine, REACH_TRAPPED);
        explorer->last_side = machine->ending ? NULL : explorer->last_side;
    } else if (starts_detour && !is_major && needs_negative_size(path, condition)) {
        machine_stop(machine, REACH_TRAPPED);
        explorer->last_side = NULL;
    } else if (!question->insists) {
        if (!is_planned) plan_detour(path, condition, question->test, !truth, sides[!truth], is_major);
        explorer->last_side = sides[truth];
        explorer->last_other = sides[!truth];
        explorer->last_position = position;
        explorer->last_steps = machine->steps;
    } else if (truth && condition.term && question->test != question->branch &&
               is_equality_or(question->test)) {
        explorer->alternative = (Alternative){sides[false], position, machine->steps};
    }
    g_byte_array_append(explorer->taken, &(guint8){truth}, 1);
    g_array_append_vals(explorer->forks, &(Fork){condition, question->branch, question->insists}, 1);
    set_state(explorer, sides[truth], state_of(explorer, sides[truth]) | SIDE_TAKEN);
    decision_note(path->decisions, condition.fingerprint, truth);
    return truth;
}
