// Looks for data with which two threads lose an update, where the first run could only tell that they might.
#pragma once

#include "analyzer/device/trials/series.h"

void search_contents(Series *series);
