// What is proved of a kernel in words that outlast the terms, and how its cases add up.
#pragma once

#include "analyzer/solve/check/check.h"

// The result for one instantiation, or for one case of it.
typedef struct {
    Outcome outcome; // Owns its text.
    GPtrArray *phrases;
    bool is_for_program;
} Result;

Result result_of(Outcome outcome);
void result_clear(Result *result);
GArray *results_new(void);

// Keeps the worst outcome, and the phrases that all parts share. Each part is left with its own.
Result results_combine(GArray *parts);

// With "and" between them. The caller frees it.
char *phrases_joined(const GPtrArray *phrases);
