// Which way a branch goes when its condition is unknown, and the same in every lane.
#pragma once

#include "analyzer/device/execute/execution.h"

bool choose_side(Machine *machine, Scalar condition, const Question *question);
void steer_branch(Machine *machine, Question *question);
int64_t next_wanted_round(Machine *machine, const IrNode *loop, int64_t round);
