// Weighs what each access of a run costs the memory system against what it needs.
#pragma once

#include "analyzer/device/advice.h"
#include "analyzer/device/execute/execution.h"

typedef struct Traffic Traffic;

Traffic *traffic_listen(Execution *execution);

// After the run: appends to `advice`, worst first, and frees `traffic`.
void traffic_finish(Traffic *traffic, GArray *advice);
