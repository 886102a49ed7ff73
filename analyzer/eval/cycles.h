// Locals that come back to the same value every few rounds, as the stage of a pipeline does. They keep it
// across skipped rounds whose number is a multiple of CYCLE_ROUNDS.
#pragma once

#include "analyzer/eval/machine.h"

// A multiple of the usual numbers of stages.
enum { CYCLE_ROUNDS = 12 };

// The running function's exact numbers. The caller frees the array.
GArray *cycles_note(Machine *machine);

// CYCLE_ROUNDS later: keeps those that have changed, and are the same again.
void cycles_confirm(const Machine *machine, GArray *cycles);

void cycles_restore(Machine *machine, const GArray *cycles);
