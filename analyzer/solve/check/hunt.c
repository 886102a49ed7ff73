// Puts the questions of a proof to the solver for the sake of their models. One that rests on data, or on a
// value that the encoder lost, would have a model that no run bears out, and is not asked.
#include "analyzer/solve/check/checks.h"

// Of a condition on reals, or of the byte in an element.
enum { SMALL_RANGE = 32, SMALL_SIZE = 4096 };

static int axis_of(const Term *const index[3], const Term *variable) {
    for (int axis = 0; axis < 3; axis++)
        if (index[axis] == variable) return axis;
    return -1;
}

static bool is_replayable(const Inquiry *inquiry, const GPtrArray *inside) {
    const Trace *trace = inquiry->trace;
    for (guint i = 0; i < inside->len; i++) {
        const Term *term = inside->pdata[i];
        if (term->kind == TERM_APPLY) return false;
        if (term->kind != TERM_VARIABLE || term->object || term->high - term->low < SMALL_RANGE) continue;
        if (term->original) term = term->original;
        if (term != inquiry->hunt->size && axis_of(trace->thread_index, term) < 0 &&
            axis_of(trace->block_index, term) < 0 && !g_hash_table_contains(trace->loops, term))
            return false;
    }
    return true;
}

static void suggest(const Inquiry *inquiry, const GArray *model) {
    Suggestion suggestion = {.nodes = {inquiry->nodes[0], inquiry->nodes[1]}, .size = -1};
    bool has_twin[3] = {false};
    for (guint i = 0; i < model->len; i++) {
        const Assignment *assignment = &g_array_index(model, Assignment, i);
        const Term *variable =
            assignment->variable->original ? assignment->variable->original : assignment->variable;
        const int axis = axis_of(inquiry->trace->block_index, variable);
        const bool is_twin = variable != assignment->variable;
        const IrNode *loop = g_hash_table_lookup(inquiry->trace->loops, variable);
        if (variable == inquiry->hunt->size) suggestion.size = assignment->value;
        if (axis >= 0) {
            suggestion.blocks[is_twin][axis] = assignment->value;
            has_twin[axis] |= is_twin;
        }
        if (loop && suggestion.round_count < MAX_SUGGESTED_ROUNDS) {
            suggestion.loops[suggestion.round_count] = loop;
            suggestion.rounds[suggestion.round_count++] = assignment->value;
        }
    }
    for (int axis = 0; axis < 3; axis++)
        if (!has_twin[axis]) suggestion.blocks[1][axis] = suggestion.blocks[0][axis];
    g_array_append_val(inquiry->hunt->suggestions, suggestion);
}

void hunt_for(Inquiry *inquiry, const Term *condition) {
    Terms *terms = inquiry->terms;
    Counsel *counsel = inquiry->counsel;
    if (counsel->questions <= 0 || condition == terms->zero) return;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) inside = g_ptr_array_new();
    term_collect(condition, seen, inside);
    terms->work += inside->len;
    if (!is_replayable(inquiry, inside)) return;
    g_autoptr(GArray) model = g_array_new(false, false, sizeof(Assignment));
    const Answer answer = counsel_ask(counsel, terms, condition, model);
    if (answer != ANSWER_PERHAPS) return;
    const Term *size = inquiry->hunt->size;
    if (g_hash_table_contains(seen, size))
        solver_ask(counsel->solver, terms,
                   term_and(terms, condition, term_at_most(terms, size, term_number(terms, SMALL_SIZE))),
                   model);
    suggest(inquiry, model);
}
