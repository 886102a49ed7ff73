// Finds sizes for which a launch's grid stops short of the end of a buffer that it writes.
#pragma once

#include "analyzer/device/trials/probe.h"
#include "analyzer/eval/inputs.h"

// Who gives the run-time sizes.
typedef enum {
    SIZES_FROM_USER,   // Any that the code's checks let through are fair.
    SIZES_FROM_CALLER, // Which is out of sight, and may keep them small or in step.
} SizeSource;

typedef struct {
    Hazard hazard; // `first` is the store that a block beyond the grid would make, and that no block makes.
    Inputs inputs;
    bool is_meant; // A guard admits the element, or other sizes leave no hole. Otherwise it may be padding.
} Shortfall;

// Leaves values tried.
bool find_shortfall(const Probe *probe, const Footprint *footprint, const Region *buffer, SizeSource source,
                    Shortfall *shortfall);

// Whether a later launch is sure to read the byte, under the values now given.
bool launch_reads_byte(const Probe *probe, const Region *buffer, int64_t offset);
