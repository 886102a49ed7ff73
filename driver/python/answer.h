// Makes a Python file's answer out of those for the translation units that were made from it.
#pragma once

#include "driver/job.h"
#include "driver/python/map.h"

typedef struct {
    Job *job; // For a file that doesn't exist, beside the Python file.
    UnitMap *map;
    const json_t *json; // The reader's.
} Unit;

// `units` is of Unit, each with its answer.
void python_conclude(Job *job, const GArray *units);
