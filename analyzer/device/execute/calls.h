// Everything in device code that the evaluator doesn't enter: built-in variables, intrinsics, library calls.
#pragma once

#include "analyzer/device/execute/execution.h"

Value execute_call(Machine *machine, const IrNode *node, const Value *operands);
