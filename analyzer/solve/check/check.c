#include "analyzer/solve/check/check.h"

#include "analyzer/solve/check/checks.h"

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

GArray *hunt_scene(Stage *stage, const Scene *scene, Counsel *counsel, const Term *size) {
    g_auto(Lessons) lessons = lessons_new();
    g_autoptr(Trace) trace = encode_kernel(stage, scene, &lessons);
    Hunt hunt = {size, g_array_new(false, false, sizeof(Suggestion))};
    Inquiry inquiry = {stage, stage->terms, scene, trace, counsel, &lessons, .hunt = &hunt};
    // What was encoded before an obstacle is as good as ever.
    if (stage->sought) {
        for (guint i = 0; i < trace->arrivals->len; i++) {
            const Meeting *arrival = &g_array_index(trace->arrivals, Meeting, i);
            inquiry.nodes[0] = arrival->node;
            hunt_for(&inquiry, arrival->guard);
        }
    } else {
        check_bounds(&inquiry);
        check_meetings(&inquiry, SCOPE_BLOCK);
        check_races(&inquiry);
    }
    return hunt.suggestions;
}
