// The PTX of asynchronous copies and mbarriers.
#pragma once

#include "analyzer/device/execute/registers.h"

void run_mbarrier(Statement *statement, const PtxInstruction *instruction);
void run_async_copy(Statement *statement, const PtxInstruction *instruction);
void run_async_group(Statement *statement, const PtxInstruction *instruction);
