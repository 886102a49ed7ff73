// A harness never edits the user's files. It builds from copies that have its probes in them, and in the
// control the finding's fix. A copy keeps the name and the line numbers of its original.
#pragma once

#include "driver/confirm/program.h"
#include "driver/job.h"

// Copies each file that the program edits, and those that include one, into `program->copies`. `units` are
// from units_of_kernel. Returns why that can't be done, or NULL.
const char *copies_make(Program *program, const GPtrArray *units);

// What to include in place of `path`: its copy, or itself.
const char *copies_name(const Program *program, const char *path);

// Whether nvcc and make would take it for a path and no more.
bool is_plain_path(const char *path);
