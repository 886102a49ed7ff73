// Shows that the properties hold of a launch, in the order of `Property`: each rests on those before it.
#pragma once

#include "analyzer/solve/check/counsel.h"
#include "analyzer/solve/check/suggestion.h"
#include "analyzer/solve/encode/scene.h"

typedef struct {
    Property reached;  // The first that is not proved; PROPERTY_COUNT if all are.
    Obstacle obstacle; // To that one.
} Outcome;

// Goes no further than `goal`. Adds the scenes of the kernel's own launches to `children`, or sets
// `is_followed` to false if it can't tell them.
Outcome check_scene(Stage *stage, const Scene *scene, Counsel *counsel, Property goal, GPtrArray *children,
                    bool *is_followed);

// Of Suggestion: for the statements that the stage seeks, or else for faults. `size` is the one open size.
GArray *hunt_scene(Stage *stage, const Scene *scene, Counsel *counsel, const Term *size);
