// What the end of a loop tells the host about its run-time sizes.
#pragma once

#include "analyzer/eval/loop.h"

// The host goes on after a loop only with sizes that let it end. A plain counter always gets there.
void loop_require_end(Loop *loop);

// Gives `while (size < n) size *= 2` its result for an `n` that is unknown. False for any other loop.
bool loop_round_up(Machine *machine, const IrNode *loop);
