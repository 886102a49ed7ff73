// A harness includes the user's file and launches its kernel with the witness's shape and arguments, on
// buffers of exactly the witness's sizes. They hold what the witness knows of them, and else made-up numbers.
//
// A generator chooses a control, and may fill these slots:
//   tools          declarations
//   at_start       statements that run once, before anything is launched
//   before_launch  statements that run just before each launch; `run` counts the launches from 0
//   after_launch   statements that run after it, even if it failed; `ending` is its error
//   seed           chooses the made-up numbers: 0 by default, a positive number, or one such as kAllZeros
//   shape, shared  the grid and the block, and the dynamic shared bytes
//   examine        statements that call launch(run) and end in symptom(...) or clean(...)
#pragma once

#include "driver/confirm/program.h"

// The control launches one thread, which has no other to race or disagree with.
void harness_control_alone(Program *program);

// The control has `bytes` to spare on both sides of every buffer.
void harness_control_with_room(Program *program, int64_t bytes);

// The control is the same launch of the code as the finding's fix leaves it, in place of the generator's.
void harness_control_with_fix(Program *program);

// Raises the slot `fills`, how many kinds of made-up data are launched, for a fault that lies under a
// condition on it.
void harness_try_other_data(Program *program);

// The symptom is that two launches leave different buffers. `cause` says what differs between them.
void harness_compare_two_runs(Program *program, const char *cause);

// The user's code sees `name` as this macro.
void harness_interpose(Program *program, const char *name, const char *replacement);

// Defines the device function `is_flagged(line)`, which is true of the lines that the finding names.
void harness_flagged_lines(Program *program);

// Completes a program that a generator has described, for the files from units_of_kernel.
// Returns why the kernel can't be launched alone, or NULL.
const char *harness_complete(Program *program, const GPtrArray *units);
