// Runs one operation for some of the active lanes at a time.
#pragma once

#include "analyzer/eval/machine.h"

typedef struct {
    Machine *machine;
    const Value *value;
    LaneSet active, left;
    Scalar scalar; // What the lanes of this part have.
} Parts;

// Each round activates the next lanes that agree on `value`. All are active again when the loop has ended.
// NOLINTBEGIN(bugprone-macro-parentheses): `parts` is the name that is declared.
#define FOR_EACH_PART(machine, parts, value)                                                                 \
    for (Parts parts = {machine, value, (machine)->active, (machine)->active, {0}}; parts_advance(&parts);)
// NOLINTEND(bugprone-macro-parentheses)
bool parts_advance(Parts *parts);

// The lanes and the doubt from before a predicate.
typedef struct {
    LaneSet active;
    Doubt doubt;
    bool is_sure; // The lanes that are left are known to pass it.
} Narrowing;

// Leaves active the lanes in which `condition` may hold, as a branch at `node` would.
Narrowing narrow_lanes(Machine *machine, const IrNode *node, Value condition);
void widen_lanes(Machine *machine, const Narrowing *narrowing);
