// Every launch that a program can make, as terms. Unlike the paths that the rules follow, this is no sample.
#pragma once

#include "analyzer/solve/check/check.h"

// Proves each launch that `main` leads to. Gives a table from a kernel to the worst Outcome of its launches,
// for those kernels that nothing else can launch. `goals` has the Property at which to stop for some
// patterns.
GHashTable *prove_program_launches(Stage *stage, const Budgets *budgets, Solver *solver, GHashTable *goals);

static inline Property goal_for(GHashTable *goals, const IrFunction *kernel) {
    void *goal = NULL;
    return goals && g_hash_table_lookup_extended(goals, kernel->pattern, NULL, &goal) ? GPOINTER_TO_UINT(goal)
                                                                                      : PROPERTY_COUNT;
}
