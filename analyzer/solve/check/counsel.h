// The solver, as far as one kernel may use it.
#pragma once

#include "analyzer/solve/terms/solver.h"

typedef struct {
    Solver *solver;
    int64_t questions; // That are left.
} Counsel;

Answer counsel_ask(Counsel *counsel, Terms *terms, const Term *condition, GArray *model);
