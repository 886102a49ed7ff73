// `--emit`: the generated programs as files, with a Makefile that needs only the CUDA toolkit.
#pragma once

#include "driver/confirm/experiment.h"

// Creates `folder` if need be. A Makefile there that cudalint didn't write is an error, and is left alone.
bool emit_experiments(const GPtrArray *experiments, const char *folder, int run_seconds, GError **error);
