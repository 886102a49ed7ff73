// How the texts that stand in for files reach a worker: as a GVariant on its standard input.
#pragma once

// Pairs of an absolute path and its text.
#define OVERLAY_TYPE "a(ayay)"
