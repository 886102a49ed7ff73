// Shows that the properties hold of a launch, in the order of `Property`: each rests on those before it.
#pragma once

#include "analyzer/solve/check/suggestion.h"
#include "analyzer/solve/encode/scene.h"
#include "analyzer/solve/terms/solver.h"

// The solver, as far as one kernel may use it.
typedef struct {
    Solver *solver;
    int64_t questions; // That are left.
} Counsel;

typedef struct {
    Property reached;  // The first that is not proved; PROPERTY_COUNT if all are.
    Obstacle obstacle; // To that one.
} Outcome;

// Goes no further than `goal`. Adds the scenes of the kernel's own launches to `children`, or sets
// `is_followed` to false if it can't tell them.
Outcome check_scene(Stage *stage, const Scene *scene, Counsel *counsel, Property goal, GPtrArray *children,
                    bool *is_followed);

// Of Suggestion: for the statements that the stage seeks, or else for faults. `size` is the one open size.
GArray *hunt_scene(Stage *stage, const Scene *scene, Counsel *counsel, const Term *size);

// The rest is for this folder.
typedef struct Hunt Hunt;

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

Answer counsel_ask(Counsel *counsel, Terms *terms, const Term *condition, GArray *model);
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
