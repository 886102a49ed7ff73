// How far each comparison was from going the other way, and how that changed from block to block and from
// round to round. The search works out from this where it would.
#pragma once

#include "analyzer/device/trials/series.h"

typedef struct {
    int64_t distance; // Left minus right, in the first active lane.
    int64_t block[3];
    LoopRound nest[MAX_NESTED_LOOPS];
} Sample;

typedef struct {
    const IrNode *node; // A comparison, or a `case`.
    Setup setup;        // Of the run that first met it.
    Scalar left, right;
    bool is_uniform;
    unsigned marks; // Of every sample.
    Sample first;
    Sample other_block; // The first in the latest other block, if `has_other_block`.
    Sample
        next_round[MAX_NESTED_LOOPS]; // For each loop around it, the first that differs in that round alone.
    bool has_other_block;
} Distance;

typedef struct {
    Series *series;
    const Execution *execution;
    const Setup *setup;
} Gauge;

// The gauge must outlive the run.
void gauge_listen(Gauge *gauge, Execution *execution);
