// Asks the solver for inputs with which one launch goes wrong, or gets to a line. What it gives is only a
// suggestion: nothing is reported unless the lock-step engine, run on it, finds the fault for itself.
#pragma once

#include "analyzer/device/launch.h"
#include "analyzer/solve/check/suggestion.h"

typedef struct {
    IrProgram *program;
    KernelFacts *facts;
    const HostView *host;
    const Launch *launch;
    const Scalar *block; // As it is run,
    const Amount *grid;  // and likewise.
    Symbol *open;        // The one size that may differ from the value now tried; may be NULL.
    GHashTable *sought;  // The statements to get to. NULL to look for faults.
    int64_t *questions;  // How many the solver may still be asked.
} Quest;

// Of Suggestion. The caller frees it.
GArray *suggest_inputs(const Quest *quest);
