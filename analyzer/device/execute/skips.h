// What the rounds and branches that aren't run might have done.
#pragma once

#include "analyzer/device/execute/execution.h"

void account_for_rounds(Machine *machine, const Skip *skip);
void account_for_branch(Machine *machine, const IrNode *side);
