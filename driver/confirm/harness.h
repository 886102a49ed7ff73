// A harness includes the user's file and launches its kernel with the witness's shape and arguments, on
// buffers of exactly the witness's sizes that hold small made-up numbers.
//
// A generator chooses a control, and may fill these slots:
//   tools          declarations
//   before_launch  statements that run just before each launch; `run` counts the launches from 0
//   examine        statements that call launch(run) and end in symptom(...) or clean(...)
#pragma once

#include "driver/confirm/program.h"

// The control launches one thread, which has no other to race or disagree with.
void harness_control_alone(Program *program);

// The control has `bytes` to spare on both sides of every buffer.
void harness_control_with_room(Program *program, int64_t bytes);

// The symptom is that two launches leave different buffers. `cause` says what differs between them.
void harness_compare_two_runs(Program *program, const char *cause);

// The user's code sees `name` as this macro.
void harness_interpose(Program *program, const char *name, const char *replacement);

// Defines the device function `is_flagged(line)`, which is true of the lines that the finding names.
void harness_flagged_lines(Program *program);

// Completes a program that a generator has described, for the files from units_of_kernel.
// Returns why the kernel can't be launched alone, or NULL.
const char *harness_complete(Program *program, const GPtrArray *units);
