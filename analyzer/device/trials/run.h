// One run, from end to end: execute, check, triage.
#pragma once

#include "analyzer/device/trials/series.h"

// Adds what the run finds to the series. Nothing is run if the host's path rules the setup out.
// `guide` may be NULL.
void run_setup(Series *series, const Setup *setup, Guide *guide);
