// Arithmetic on floats that a literal or a call turns into FP64, in a kernel's loops.
#pragma once

#include "analyzer/device/advice.h"

void advise_on_precision(IrProgram *program, const KernelFacts *facts);
