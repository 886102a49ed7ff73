// Loops that wait for another thread: they go round until a read gives the right value.
#pragma once

#include "analyzer/device/execute/execution.h"

// Whether the innermost loop repeats the read at `node`, and ends by what that gives.
bool is_spinning_on(const Machine *machine, const IrNode *node);

// Whether the kernel has a loop that may do so, be it run or not.
bool kernel_may_spin(const KernelProfile *profile);
