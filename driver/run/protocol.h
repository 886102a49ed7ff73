// What a worker reads on its standard input, as a GVariant.
#pragma once

// The texts that stand in for files: pairs of an absolute path and its text.
#define OVERLAY_TYPE "a(ayay)"

// The files of a program: each one's module, whether its stream 0 is per thread, and whether it is only
// called.
#define MODULES_TYPE "a(aybb)"
