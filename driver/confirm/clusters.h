// Patterns for faults of clusters, which the generators of their rules hand over to.
#pragma once

#include "driver/confirm/program.h"

// launch-config, with a `cluster` in its witness.
void cluster_shape_pattern(Program *program, const json_t *witness);

// shared-race, with a `cluster_problem`.
void cluster_access_pattern(Program *program, const json_t *witness);
