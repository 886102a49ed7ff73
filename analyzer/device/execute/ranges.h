// memcpy, memmove and memset in device code, and copies of large structs.
#pragma once

#include "analyzer/device/execute/execution.h"

Value execute_copy_or_fill(Execution *execution, const IrNode *node, const Value *operands);

// As execute_touch, but follows a long range word by word where that is cheap.
void touch_range(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes);
