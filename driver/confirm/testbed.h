// What this machine offers for running programs: nvcc, compute-sanitizer, a driver and a GPU.
#pragma once

#include <glib.h>

typedef struct {
    char *nvcc, *cuda_version;  // NULL with no nvcc.
    char *sanitizer, *profiler; // NULL with no compute-sanitizer, or no Nsight Compute.
    char *gpu, *arch_flag;      // NULL when programs can't run.
    char *missing;              // Why they can't, or NULL.
} Testbed;

#define COMPILE_SECONDS 300

// `nvcc` is a path or NULL. The GPU is found by building and running a small program in `folder`.
Testbed *testbed_examine(const char *nvcc, const char *folder, int run_seconds);
void testbed_free(Testbed *testbed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Testbed, testbed_free)

// The first group of `pattern` in `text`, where ^ and $ match at every line; NULL with no match.
char *first_match(const char *pattern, const char *text);
