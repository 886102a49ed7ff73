// A finding's confirmation, for programs and for people.
#pragma once

#include "driver/confirm/plan.h"

// The fields are listed in docs/confirm.md.
json_t *confirmation_json(const Plan *plan, const Machine *machine);

// Whole lines.
char *confirmation_text(const Plan *plan, const Machine *machine);
