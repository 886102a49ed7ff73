// `--emit`: the generated programs as files, with a Makefile that needs only the CUDA toolkit.
#pragma once

#include "driver/confirm/plan.h"

// Creates `folder` if need be. A Makefile there that cudalint didn't write is an error, and is left alone.
bool emit_plans(const GPtrArray *plans, const char *folder, int run_seconds, GError **error);
