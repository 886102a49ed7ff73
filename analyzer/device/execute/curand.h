// cuRAND's device functions, each of which sets or advances the state that it is given.
#pragma once

#include "analyzer/device/execute/execution.h"

// False if the call is to none of them.
bool execute_curand_call(Execution *execution, const IrNode *node, const Value *operands, Value *result);
