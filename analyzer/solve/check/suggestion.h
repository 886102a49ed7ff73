// Inputs that the solver found, in the terms of a run.
#pragma once

#include "analyzer/ir/ir.h"

enum { MAX_SUGGESTED_ROUNDS = 8 };

typedef struct {
    const IrNode *nodes[2]; // The accesses, the barrier or the statement; the second may be NULL.
    int64_t size;           // For the size that was left open; negative if any will do.
    int64_t blocks[2][3];   // Of the two threads.
    const IrNode *loops[MAX_SUGGESTED_ROUNDS];
    int64_t rounds[MAX_SUGGESTED_ROUNDS];
    uint32_t round_count;
} Suggestion;
