// What the checks of the properties share. Only analyzer/solve/check/ includes this.
#pragma once

#include "analyzer/solve/check/counsel.h"
#include "analyzer/solve/check/suggestion.h"
#include "analyzer/solve/encode/scene.h"

typedef struct {
    const Term *size;
    GArray *suggestions;
} Hunt;

typedef struct {
    Stage *stage;
    Terms *terms;
    const Scene *scene;
    const Trace *trace;
    Counsel *counsel;
    Lessons *lessons;
    bool has_learnt;        // Something that makes another encoding worth while.
    bool has_run_out;       // Of budget, in the last question.
    Hunt *hunt;             // If models are wanted, and no proof. Then every question counts as ruled out.
    const IrNode *nodes[2]; // That the question is about.
} Inquiry;

void hunt_for(Inquiry *inquiry, const Term *condition);

// The condition, with what the contract says.
const Term *inquiry_given(const Inquiry *inquiry, const Term *condition);
bool inquiry_rules_out(Inquiry *inquiry, const Term *condition);
bool inquiry_has_budget(Inquiry *inquiry);

// Each gives what stands in the way of its property, if anything does.
Obstacle check_bounds(Inquiry *inquiry);
Obstacle check_meetings(Inquiry *inquiry, Scope scope);
Obstacle check_races(Inquiry *inquiry);

// digits.c
// True only if two threads that both meet `given`, and have the same `address`, are one. If they are in the
// same block, they also have the same `phase`, which may be NULL.
bool address_names_thread(Inquiry *inquiry, const Term *given, const Term *address, const Term *phase,
                          bool is_same_block, bool may_assume);

// Holds if the two threads, the second of which has the variables in `twins`, are in the same warp of a
// block.
const Term *inquiry_same_warp(const Inquiry *inquiry, unsigned varies, GHashTable *twins);
