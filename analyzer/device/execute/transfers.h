// Ranges of bytes that a copy or a matrix instruction moves.
#pragma once

#include "analyzer/device/execute/accesses.h"

// Each lane's `bytes` from its `address`; `transfer.bytes` is ignored. With `is_joint`, lanes that give one
// address share that range out.
void transfer_range(Execution *execution, const IrNode *node, Value address, Value bytes, Transfer transfer,
                    bool is_joint);

// A gap for a call or an instruction that touches more than is known.
void note_unknown_footprint(Execution *execution, const IrNode *node, const char *name);
