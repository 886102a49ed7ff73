// Bounds on a term under a condition, without the solver. Its atoms are eliminated, newest first, each by an
// inequality that the condition or the atom's own meaning gives. This settles most questions, and it is how a
// contract's formulas are found.
#pragma once

#include "analyzer/solve/terms/terms.h"

// True only if `term >= 0` wherever `given` holds.
bool range_shows(Terms *terms, const Term *given, const Term *term);

// A term that is at least `term` wherever `given` holds, and is the same throughout a launch; or NULL.
const Term *range_above(Terms *terms, const Term *given, const Term *term);
const Term *range_below(Terms *terms, const Term *given, const Term *term);
