// Which of a function's parameters serve as indices, sizes or bounds.
#pragma once

#include "analyzer/ir/ir.h"

// False if the parameter is only ever a bit pattern or data, as a mask or a seed is. True if the body is out
// of sight.
bool ir_parameter_measures(IrProgram *program, IrFunction *function, uint32_t position);
