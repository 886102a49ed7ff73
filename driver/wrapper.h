// `cudalint nvcc ARGS...`: runs the compiler untouched and lints beside it. The lint has a process of its
// own, so nothing that befalls it reaches the build, and it prints only once the compiler has finished.
#pragma once

#include "driver/options.h"

// Returns the compiler's exit status, or dies of its signal; or returns 1 for findings, if asked to.
int wrapper_run(const Options *options);
