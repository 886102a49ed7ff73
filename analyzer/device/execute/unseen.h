// Memory that is handed to code which isn't run.
#pragma once

#include "analyzer/device/execute/execution.h"

// `area` is NULL for all of shared memory.
void touch_unseen(Execution *execution, Area *area, UnseenCause cause);

// Whether the pointer leads to shared or global memory, itself or through a local that holds one.
bool escape_pointer(Execution *execution, Value pointer, UnseenCause cause);
bool escape_operands(Execution *execution, const IrNode *node, const Value *operands);

// The shared arrays that `code` names, or can get at through the running function's locals.
void escape_mentioned(Execution *execution, const IrNode *code, UnseenCause cause);

void note_unknown_code(Execution *execution, const IrNode *node, GapReason reason, const char *name);
