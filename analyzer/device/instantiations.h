// Which instantiations of a kernel template are run. The choice goes by their names and by the size of the
// code, and so not by the order in which they are met.
#pragma once

#include "analyzer/ir/ir.h"

// Adds to `admitted` those of `pattern` that fit into `budget`; at least two.
void admit_instantiations(IrProgram *program, const IrFunction *pattern, int64_t budget,
                          GHashTable *admitted);
