// Turns the allocators, streams and operations that a witness names into code. A name only selects a row of a
// table here; it is never copied into the program.
#pragma once

#include "driver/confirm/program.h"

// Defines `void *function(size_t bytes)`. `allocator` is a function's name or a kind of memory; one that is
// not known here gives device memory.
void calls_allocator(Program *program, const char *function, const char *allocator);

// Defines `cudaError_t function(void *pointer)`. A `releaser` that is not known here gives cudaFree.
void calls_releaser(Program *program, const char *function, const char *releaser);

// The name of the call that releases what `allocator` gives.
const char *calls_right_releaser(const char *allocator);

// An expression that gives a stream of this kind.
const char *calls_stream(const char *kind);

// Defines `Element`, kCount, and the device functions `take` and `give_back`, which allocate and release one
// block of `bytes` on the device heap as the witness's `allocator` does.
void calls_device_heap(Program *program, const json_t *witness, int64_t bytes);

// A statement that makes the witness's call at `path`, a fill or a copy with `other`, on kBytes at `pointer`.
const char *calls_transfer(const json_t *witness, const char *path);

// Defines `function(stream, data, other, bytes)`, which queues a witness's operation on `data`. It writes
// there what `other` holds or `fill_byte`, or reads from there into `other`.
void calls_operation(Program *program, const char *function, const json_t *operation, int fill_byte);
