// A loop's invariant: how each local changes from round to round. A first pass guesses that. The next takes
// the guesses for the start of the round, and checks them at its end. Those that fail are weakened, until all
// hold.
#pragma once

#include "analyzer/solve/encode/encoder.h"

typedef enum {
    TREND_UNSETTLED,
    TREND_AFFINE,   // The first value, plus the round times a step.
    TREND_WRAPPING, // The same, but it may overflow.
    TREND_FALLING,  // From the first value to no less than 0.
    TREND_RISING,
    TREND_FREE,
} Trend;

typedef struct {
    Slot first;
    Trend trend;
    const Term *step;
    const Object *base; // That a free pointer stays in.
    bool is_uniform;    // All threads of a block have the same value in the same round.
    const Term *head;   // Its value as the round starts.
} Carried;

typedef struct {
    Encoder *encoder;
    const IrNode *node;
    Exits exits;
    State entry;
    GArray *carried;
    const Term *round;
    const Term *last;      // The round in which a thread leaves.
    const Term *condition; // As the last pass tested it first, if it did.
    const Term
        *limit; // The round in which the test would fail if nothing in it overflowed; NULL if not tried.
    bool has_tried_limit;
    uint32_t first_id; // Older variables don't change in the loop.
    bool meets[SCOPE_COUNT];
} Loop;

void trends_begin(Loop *loop);

// Puts the encoder at the start of the round.
void start_round(Loop *loop);

// These two are for the end of a pass, and revise the trends if another is needed.
bool trends_lack_a_local(Loop *loop);
bool trends_hold(Loop *loop);
