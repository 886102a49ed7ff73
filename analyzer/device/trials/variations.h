// Further runs of lines that have run: in the blocks, and with the sizes, at which bugs are likeliest.
#pragma once

#include "analyzer/device/trials/series.h"

void run_variations(Series *series);
