// Happens-before for two accesses that no barrier of a whole block or warp separates. One comes before the
// other if it is followed by a release and a signal, and the other follows a wait for that and an acquire.
#pragma once

#include "analyzer/device/check/order.h"

typedef struct {
    Ordering ordering;
    OrderHazard hazard;
    bool is_reversed; // The access that ran later is the one that is handed over.
    bool is_fenced;   // A writer among the two has passed a fence.
} HandOver;

// `word` is where the two meet, or 0. Call it when both blocks have ended.
HandOver judge_hand_over(const Syncs *syncs, Touch earlier, Touch later, uint32_t word);
