// Works out which block, round or size would send a run to statements that it missed.
#pragma once

#include "analyzer/device/trials/series.h"

typedef struct {
    GArray *setups;     // Of Setup, likeliest first.
    GArray *rounds;     // Of LoopRound.
    unsigned unsettled; // The causes that would remain if none of these helped.
} Wishes;

// What may still lead to the statements, as ReachFlag; 0 if they are dead in this launch. A comparison that
// moves steadily, and goes the other way in no block or round, is taken never to. `wishes` may be NULL.
unsigned wish_for(const Series *series, const Missed *missed, Wishes *wishes);

// The same for each test of equality that singles out a block, a round or a flag's value, whether or not a
// statement waits there: it may as well skip a barrier, or move an index.
void wish_for_special_cases(const Series *series, Wishes *wishes);

// Of Missed. A statement that only leaves, or reports a failure and traps, has nothing in it to check.
GArray *series_missed(const Series *series);
