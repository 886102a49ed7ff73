// Inline PTX, which gives the same events as the intrinsics.
#pragma once

#include "analyzer/device/execute/execution.h"

void execute_assembly(Execution *execution, const IrNode *node, const Value *operands);
