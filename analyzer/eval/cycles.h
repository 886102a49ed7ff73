// Locals that come back to the same value every few rounds, as the stage of a pipeline does. They keep it
// across skipped rounds whose number is a multiple of the cycle's.
#pragma once

#include "analyzer/eval/machine.h"

// A multiple of the usual numbers of stages.
enum { CYCLE_ROUNDS = 12 };

// After how many rounds the locals that a loop flips or rotates, as by `side ^= 1`, repeat; 1 if it has none.
int64_t cycle_rounds_of(const IrNode *loop);

// The running function's exact numbers. The caller frees the array.
GArray *cycles_note(Machine *machine);

// A cycle later: keeps those that have changed, and are the same again.
void cycles_confirm(const Machine *machine, GArray *cycles);

void cycles_restore(Machine *machine, const GArray *cycles);
