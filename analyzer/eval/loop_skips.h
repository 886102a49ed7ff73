// Leaving out rounds of a loop.
#pragma once

#include "analyzer/eval/loop.h"

// Notes the counters and the bound, before or after a watched round.
void loop_take_sample(Loop *loop);

// After the watched rounds: works out how the loop goes on, and skips ahead if that is long.
void loop_plan(Loop *loop);

// How many rounds from now the next one that the world asks for is, or 0.
int64_t loop_rounds_to_wanted(const Loop *loop);

// Makes unknown what the loop has changed.
void loop_blur(Loop *loop, bool spares_counters);

// Leaves out all the rounds that remain, which if `assumed` may be none.
void loop_cut_short(Loop *loop, bool assumed);
