// Cooperative groups: what a group is, its partitions, and its sync.
#pragma once

#include "analyzer/device/execute/execution.h"

Value execute_group_call(Execution *execution, const IrNode *node, const Value *operands);

// For the functions that have no model. False if this is none that is known.
bool execute_group_function(Execution *execution, const IrNode *node, const Value *operands, Value *result);

void synchronise_group(Execution *execution, const IrNode *node, Value value);
