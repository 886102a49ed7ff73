// Stores one file's IR as a module, which needs neither libclang nor the source to be analysed again.
#pragma once

#include "analyzer/ir/ir.h"

// Lowers all that the file's functions may run, but no further instantiation of a kernel. The program can't
// be analysed after that.
GBytes *module_write(IrProgram *program);
