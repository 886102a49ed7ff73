// The state of a loop that is being run.
#pragma once

#include "analyzer/eval/machine.h"

enum { WATCHED_ROUNDS = 2, MAX_UNCOUNTED_ROUNDS = 66, MAX_COUNTERS = 8 };

// A loop's state between two rounds.
typedef struct {
    Value gap; // How far the bound is from failing.
    Value counters[MAX_COUNTERS];
} Sample;

typedef struct {
    Machine *machine;
    const IrNode *node;
    Enclosing enclosing;
    uint32_t counter_count;
    Sample samples[WATCHED_ROUNDS + 1];
    GArray *tallies; // As they were before the last watched round.
    GArray *cycles;  // See cycles.h.
    int64_t cycle_rounds;
    uint64_t started_at;
    int64_t started_steps, started_guesses, started_synchronisations;
    int64_t rounds_run, round_limit;
    int64_t unwatched; // Rounds run before the watched ones.
    bool is_counted, may_have_left;
    bool has_ended_as_one; // Its own test stopped all the lanes in one round.
} Loop;

static inline Region *loop_counter_region(const Loop *loop, uint32_t index) {
    return machine_local(loop->machine, loop->node->loop->counters[index]->variable);
}
