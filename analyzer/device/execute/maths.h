#pragma once

#include "analyzer/eval/machine.h"

// Works out a function of the maths library in the lanes whose operand is known, so that sample data gets
// through it. The other lanes of `result` only learn what they depend on.
Value compute_maths(Machine *machine, const IrNode *call, const Value *operands, Value result);
