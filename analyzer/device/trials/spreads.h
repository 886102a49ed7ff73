// Finds whether a launch reads bytes of a buffer that hold no value, and where what it makes of them ends up.
#pragma once

#include "analyzer/device/trials/probe.h"

enum { MAX_LANDINGS = 4 };

// Stands for all of a buffer, or for a place in it that is unknown.
static const Extent ANYWHERE = {0, INT64_MAX / 2};

typedef struct {
    uint32_t region;
    Extent bytes;
    bool is_computed; // Otherwise the value was only moved.
} Landing;

typedef struct {
    const LaunchFact *launch;
    Access read; // The first whose value gets anywhere.
    bool accumulates, is_printed;
    Landing landings[MAX_LANDINGS];
    uint32_t landing_count;
} Spread;

// Under the values now given. NULL unless the launch is sure to read them, and the value gets somewhere.
const Spread *find_spread(const Probe *probe, const Region *buffer, Extent unwritten);
