// Runs a trial's blocks with all their threads in step, and tells the listeners what they do. It knows
// nothing of bugs.
#pragma once

#include "analyzer/device/execute/execution.h"

Execution *execution_new(const Trial *trial);
void execution_run(Execution *execution);
void execution_free(Execution *execution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Execution, execution_free)
