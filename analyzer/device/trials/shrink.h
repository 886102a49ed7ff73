// Replays a hazard with smaller run-time sizes, so that its witness is the smallest input that shows it.
#pragma once

#include "analyzer/device/trials/series.h"

// Replaces the series' hazards where a smaller case is found.
void shrink_hazards(Series *series);
