// Turns the command line into the inputs of a plan.
#pragma once

#include "driver/plan/plan.h"

Plan *plan_from_options(const Options *options, GError **error);
