// Asks Z3 whether a condition can hold. The question is put in linear arithmetic: a product is a variable of
// its own, with what products.c knows of it. So "no" is certain, and a model is only a suggestion.
#pragma once

#include "analyzer/solve/terms/terms.h"

typedef struct Solver Solver;

typedef enum { ANSWER_NO, ANSWER_PERHAPS, ANSWER_GAVE_UP } Answer;

// Z3 is started by the first question. `effort` is its `rlimit` for each.
Solver *solver_new(int64_t effort);
void solver_free(Solver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

typedef struct {
    const Term *variable;
    int64_t value;
} Assignment;

// If there is a model, it replaces what `model` holds, which is of Assignment and may be NULL.
Answer solver_ask(Solver *solver, Terms *terms, const Term *condition, GArray *model);

// products.c
// Appends conditions that always hold, and that tell the solver how the products among `inside` are related.
void product_lemmas(Terms *terms, const GPtrArray *inside, GPtrArray *found);

typedef void (*DigitVisitor)(const Term *stride, const Term *high, const Term *low, void *context);
// Visits each way to write the sum as `stride * high + low`, with a stride that is a product of launch-wide
// values, and then the same for `high` and `low`.
void product_digits(Terms *terms, const Term *sum, DigitVisitor visit, void *context);
