#include "analyzer/solve/check/check.h"

#include "analyzer/cuda/limits.h"

// A question that takes all of the solver's effort counts for this many.
enum { QUESTIONS_FOR_ALL_EFFORT = 32 };

const Term *inquiry_given(const Inquiry *inquiry, const Term *condition) {
    const Contract *contract = inquiry->scene->contract;
    return contract ? term_and(inquiry->terms, contract->relations, condition) : condition;
}

bool inquiry_has_budget(Inquiry *inquiry) {
    inquiry->has_run_out = inquiry->terms->work > inquiry->stage->work_limit;
    return !inquiry->has_run_out;
}

Answer counsel_ask(Counsel *counsel, Terms *terms, const Term *condition, GArray *model) {
    if (counsel->questions <= 0 && !term_is_number(condition)) return ANSWER_GAVE_UP;
    const Answer answer = solver_ask(counsel->solver, terms, condition, model);
    counsel->questions -= answer == ANSWER_GAVE_UP ? QUESTIONS_FOR_ALL_EFFORT : !term_is_number(condition);
    return answer;
}

bool inquiry_rules_out(Inquiry *inquiry, const Term *condition) {
    if (inquiry->hunt) {
        hunt_for(inquiry, condition);
        return true;
    }
    const Answer answer = inquiry_has_budget(inquiry) ? counsel_ask(inquiry->counsel, inquiry->terms,
                                                                    inquiry_given(inquiry, condition), NULL)
                                                      : ANSWER_GAVE_UP;
    inquiry->has_run_out = answer == ANSWER_GAVE_UP;
    return answer == ANSWER_NO;
}

const Term *inquiry_same_warp(const Inquiry *inquiry, unsigned varies, GHashTable *twins) {
    Terms *terms = inquiry->terms;
    const Term *warp =
        term_quotient(terms, rank_within(terms, inquiry->trace->thread_index, inquiry->scene->block),
                      term_number(terms, WARP_LANES));
    return term_equal(terms, warp, term_rename(terms, warp, varies, VARIES_AT_ALL, twins));
}

static Outcome check_trace(Inquiry *inquiry, Property goal) {
    Outcome outcome = {PROPERTY_BOUNDS, inquiry->trace->obstacle};
    for (; outcome.reached < goal && !outcome.obstacle.text; outcome.reached++) {
        const ContractMark mark = contract_mark(inquiry->scene->contract);
        if (outcome.reached == PROPERTY_BOUNDS) outcome.obstacle = check_bounds(inquiry);
        if (outcome.reached == PROPERTY_BARRIERS) outcome.obstacle = check_meetings(inquiry, SCOPE_BLOCK);
        if (outcome.reached == PROPERTY_RACES) outcome.obstacle = check_races(inquiry);
        if (inquiry->terms->is_spoilt)
            outcome.obstacle = obstacle_at(inquiry->stage, NULL, "its arithmetic is too involved");
        if (!outcome.obstacle.text) continue;
        outcome.obstacle.is_budget = inquiry->has_run_out;
        contract_take_back(inquiry->scene->contract, mark);
        break;
    }
    return outcome;
}

static void note_assumed(const Inquiry *inquiry) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    Contract *contract = inquiry->scene->contract;
    for (guint i = 0; i < inquiry->trace->touches->len; i++) {
        Object *object = g_array_index(inquiry->trace->touches, Touch, i).object;
        if (object->kind == OBJECT_BUFFER && !g_ptr_array_find(objects, object, NULL))
            g_ptr_array_add(objects, object);
    }
    bool has_given = false;
    for (guint i = 0; i < objects->len; i++) has_given |= ((const Object *)objects->pdata[i])->is_given;
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (GPOINTER_TO_UINT(g_hash_table_lookup(inquiry->lessons->ranges, object)) == DATA_INDICES)
            contract_say(contract, "no negative value in '%s'", object->name);
        if (has_given && objects->len > 1 && g_hash_table_contains(inquiry->lessons->changing, object))
            contract_say(contract, "no other buffer overlapping '%s'", object->name);
    }
}

Outcome check_scene(Stage *stage, const Scene *scene, Counsel *counsel, Property goal, GPtrArray *children,
                    bool *is_followed) {
    g_auto(Lessons) lessons = lessons_new();
    const ContractMark mark = contract_mark(scene->contract);
    while (true) {
        g_autoptr(Trace) trace = encode_kernel(stage, scene, &lessons);
        Inquiry inquiry = {stage, stage->terms, scene, trace, counsel, &lessons, .hunt = NULL};
        const Outcome outcome = check_trace(&inquiry, goal);
        if (inquiry.has_learnt) {
            contract_take_back(scene->contract, mark);
            continue;
        }
        if (scene->contract) note_assumed(&inquiry);
        // A thread that overruns may go on to launch anything.
        *is_followed = outcome.reached > PROPERTY_BOUNDS;
        if (children && *is_followed) g_ptr_array_extend(children, trace->scenes, NULL, NULL);
        return outcome;
    }
}
