// A header that was asked for is linted through its includers, which need not call its inline functions.
#pragma once

#include "driver/plan/plan.h"

// Has the first includer of each such header start at those functions too, if they may use CUDA.
void own_headers_assign(Plan *plan);
