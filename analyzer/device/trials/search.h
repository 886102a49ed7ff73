// Runs a launch again, with other choices, blocks, rounds and sizes, until every live statement has run.
#pragma once

#include "analyzer/device/trials/series.h"

void search_missed(Series *series);

// Enters in the ledger of the series the statements that are still missed, each with its reason.
void record_missed(Series *series);
