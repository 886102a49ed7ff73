// Library calls in which threads cooperate: CUB, the tensor cores, pipelines and barriers. Most are known
// only by the family that their name belongs to, and may then synchronise as widely as that family does.
#pragma once

#include "analyzer/device/execute/execution.h"

// False if threads don't cooperate in it.
bool execute_library_call(Execution *execution, const IrNode *node, const Value *operands);
