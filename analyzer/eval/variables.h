// What __device__ and __constant__ variables hold before any code has run.
#pragma once

#include "analyzer/eval/memory.h"

// The region of a variable that is no local. One on the device starts with the functions that its
// initialiser names; its other contents are data.
Region *variable_region(IrProgram *program, Memory *memory, const IrVariable *variable);
