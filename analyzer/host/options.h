// What the user asks of one file's analysis.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const int *architectures;  // The GPUs that the build is for, such as 86 and 90, in rising order.
    size_t architecture_count; // 0 if it names none.
    int oldest_ptx;            // The build also runs on every GPU from this one on; 0 if it embeds no PTX.
    bool per_thread_stream;
    bool is_thorough, wants_advice;
    const char *why_file; // Absolute: with `why_line`, the place to explain. NULL for none.
    uint32_t why_line;
} AnalysisOptions;
