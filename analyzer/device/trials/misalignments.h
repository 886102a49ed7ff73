// Finds an extent of a tensor for which a kernel's vector access is misaligned.
#pragma once

#include "analyzer/device/trials/probe.h"

// NULL if there is none. Leaves values tried.
Hazard *find_misalignment(const Probe *probe);
