// What the end of a loop tells of its counters, and of the run-time sizes on the host.
#pragma once

#include "analyzer/eval/loop.h"

// The host goes on after a loop only with sizes that let it end. A plain counter always gets there.
void loop_require_end(Loop *loop);

// Gives `while (size < n) size *= 2` its result for an `n` that is unknown. False for any other loop.
bool loop_round_up(Machine *machine, const IrNode *loop);

// Whether it is left early only as by `if (left < TILE) break`. Such a test that fails in the first rounds
// and in the last has failed in all between.
bool loop_leaves_only_at_limits(const Loop *loop);
