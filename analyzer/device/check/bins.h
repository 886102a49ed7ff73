// Rounding a computed real to an index gives many values the same one, whatever the data is.
#pragma once

#include "analyzer/ir/ir.h"

// Whether the threads' addresses in this update of `function` differ by nothing but such indices.
bool update_picks_bin(const IrFunction *function, const IrNode *update);
