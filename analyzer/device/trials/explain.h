// Says, for --why, which inputs a run had.
#pragma once

#include "analyzer/device/trials/series.h"

// Does nothing unless the run got to the line that is asked about.
void explain_run(Series *series, const Trial *trial);
