// What a host loop of launches does in every round that makes the GPU wait.
#pragma once

#include "analyzer/host/facts.h"

void advise_on_launch_loops(const Facts *facts);
