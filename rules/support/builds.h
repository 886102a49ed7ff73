// Whether what the IR shows of a function holds for its other builds and instantiations too.
#pragma once

#include "rules/support/written.h"

// Longer functions get no fix, so that a file with many findings stays quick.
enum { LONGEST_FIXED_TOKENS = 8000 };

// No directive picks among its statements, no branch was folded away, and no macro takes arguments.
bool is_same_in_every_build(const WrittenFunction *function);
