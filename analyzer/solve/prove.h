// Proves what it can of each kernel: for the program's own launches if it can tell them all, and otherwise
// under a contract. docs/proofs.md has the method.
#pragma once

#include "analyzer/device/facts.h"

// Reads the launches and hazards that the runs have found, and adds a Proof for each kernel to the ledger.
void prove_kernels(IrProgram *program, const KernelFacts *facts, bool is_thorough);
