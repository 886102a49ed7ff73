// Launches that stand for all those in sight of one kernel, with a contract in place of what they leave open.
#pragma once

#include "analyzer/solve/encode/scene.h"

// How much of what the launches give exactly is taken over. Each says less of the kernel than the one before.
typedef enum {
    DETAIL_COMMON, // The extents that all agree on.
    DETAIL_BLOCK,  // Each block shape is a case. Where it is open, the one that the kernel's text suggests is
                   // taken.
    DETAIL_VALUES, // So is each grid, with its arguments.
    DETAIL_COUNT,
} Detail;

// Groups `launches`, of LaunchFact, into arrays of those that make one case. With none, there is one empty
// case.
GPtrArray *cases_of(const GPtrArray *launches, Detail detail);

// The caller frees the scene's contract.
Scene case_scene(Stage *stage, IrFunction *kernel, const GPtrArray *launches, Detail detail);
