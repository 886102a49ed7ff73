// Stops a parse in which a macro or template expands without end. Clang can't be asked how far one has
// expanded, but real code takes memory and time in proportion to its source, and such code does not.
#pragma once

#include "driver/job.h"

// Starts as all zero.
typedef struct {
    double source_bytes; // Of the job and its headers, which raise the limits; 0 until that matters.
    guint64 reads;       // How many the worker had made when it was last seen.
    double last_read_at; // Its processor time then, in seconds.
} ExpansionWatch;

// Call often while the worker parses. `megabytes` is its memory, without mapped files. Fails the job past a
// limit.
void expansion_check(ExpansionWatch *watch, Job *job, GPid worker, guint64 megabytes, const Options *options);
