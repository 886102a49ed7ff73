// Runs at sizes that the program lets through, and that its author is least likely to have tried.
#pragma once

#include "analyzer/device/trials/series.h"

void run_awkward_sizes(Series *series);
