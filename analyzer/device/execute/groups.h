// Cooperative groups.
#pragma once

#include "analyzer/device/execute/execution.h"

Value execute_group_call(Execution *execution, const IrNode *node, const Value *operands);
