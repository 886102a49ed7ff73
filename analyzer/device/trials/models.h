#pragma once

#include "analyzer/device/trials/series.h"

// Runs the sizes, blocks and rounds with which the solver expects a missed statement to run.
void replay_arrivals(Series *series);

// Runs those at which it suspects an overrun, a race or a divergent barrier. This comes last.
void replay_suspicions(Series *series);
