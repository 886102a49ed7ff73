// How far an index may go that comes from data, but that a mask or a remainder gives a range.
#pragma once

#include "analyzer/eval/machine.h"

// The furthest address that the running access may have in this lane. It is unknown unless the range is small
// enough to be meant in full, as that of a histogram's bins is.
Scalar furthest_masked_address(Machine *machine, const IrNode *access, uint32_t lane);
