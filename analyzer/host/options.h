// What the user asks of one file's analysis.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int architecture; // Such as 90; 0 if the user named none.
    bool per_thread_stream;
    bool is_thorough;
    const char *why_file; // Absolute: with `why_line`, the place to explain. NULL for none.
    uint32_t why_line;
} AnalysisOptions;
