// What the rules on speed share.
#pragma once

#include "analyzer/cuda/occupancy.h"
#include "analyzer/device/advice.h"
#include "rules/support/report.h"

typedef void (*AdviceWording)(Report *report, const Advice *advice);

// Words each piece of advice of this kind, once for a place, and only the worst few of a kernel.
void report_advice(Report *report, AdviceKind kind, AdviceWording word);

// A note at the access, with the warp's addresses as its witness.
Finding *report_traffic(Report *report, const Advice *advice, const char *message);

// The GPU that occupancy is given for: the oldest that the build names.
int advised_architecture(const Facts *facts);

// False if the block or its shared memory isn't known, or no GPU would start it.
bool launch_occupancy(const Facts *facts, const LaunchFact *launch, Occupancy *occupancy);

// Pads a tile's rows by one element, if nothing else depends on its layout.
void fix_tile(Report *report, Finding *finding, const TrafficAdvice *conflict);
