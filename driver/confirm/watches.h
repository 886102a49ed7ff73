// Ways to watch the user's kernel that several rules share.
#pragma once

#include "driver/confirm/program.h"

// The finding's own place is an access outside its buffer.
void watch_overrun(Program *program, const json_t *witness);

// The finding's own place is the witness's `second` access, and its first related place the `first`.
void watch_race(Program *program, const json_t *witness);
