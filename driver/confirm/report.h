// A finding's confirmation, for programs and for people.
#pragma once

#include "driver/confirm/experiment.h"

// The fields are listed in docs/confirm.md.
json_t *confirmation_json(const Experiment *experiment, const Testbed *testbed);

// Whole lines.
char *confirmation_text(const Experiment *experiment, const Testbed *testbed);
