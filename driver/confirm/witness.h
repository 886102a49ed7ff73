// Reads a finding's witness for a generator. Any field may be missing, huge or of another type, so every
// reader takes a fallback and returns something that a small program can use. A path is like "launch.block".
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define KIB INT64_C(1024)
#define MIB (1024 * KIB)

// No generated buffer is larger, which also keeps managed memory far below what any GPU has free.
#define MAX_BUFFER_BYTES (16 * MIB)
// What every GPU gives a block without an opt-in.
#define DEFAULT_SHARED_BYTES (48 * KIB)
#define MAX_BLOCK_THREADS 1024

typedef struct {
    int64_t x, y, z;
} Dim3;

// `bytes` at `offset` from the start of a buffer of `size` bytes. It may lie outside, on either side.
typedef struct {
    int64_t size, offset, bytes;
} Reach;

// Two ranges of bytes in one buffer of `size` bytes.
typedef struct {
    int64_t size, offset[2], bytes[2];
} RangePair;

const json_t *witness_field(const json_t *witness, const char *path);
const char *witness_text(const json_t *witness, const char *path, const char *fallback);
bool witness_is(const json_t *witness, const char *path, const char *text);
bool witness_mentions(const json_t *witness, const char *path, const char *part);
bool witness_flag(const json_t *witness, const char *path, bool fallback);
int64_t witness_number(const json_t *witness, const char *path, int64_t fallback, int64_t low, int64_t high);

// A count or offset of bytes: not negative, and small enough that a few can be added without overflow.
int64_t witness_size(const json_t *witness, const char *path, int64_t fallback);

// A positive count of bytes, at most MAX_BUFFER_BYTES.
int64_t witness_buffer_bytes(const json_t *witness, const char *path);

// Each number is converted as dim3 converts it.
Dim3 witness_dim3(const json_t *witness, const char *path, Dim3 fallback);

// The launch that a harness makes: the parent's, if the fault lies in how a child is launched. May be NULL.
const json_t *witness_launch(const json_t *witness);

// The launch's block, cut down to what a GPU accepts.
Dim3 witness_block(const json_t *witness);

// The rank in `block` of the thread at `path`.
int64_t witness_thread(const json_t *witness, const char *path, Dim3 block, int64_t fallback);

// The witness's `access` into a buffer of `size` bytes, shrunk by reach_shrink.
Reach witness_access(const json_t *witness, int64_t size, int64_t max_size);

// The `offset` and `bytes` of two objects, moved and cut to fit `max_size`; they overlap if they did before.
RangePair witness_ranges(const json_t *first, const json_t *second, int64_t max_size);

// Shrinks the buffer to `max_size` and the overrun to the same. What was inside stays inside, and what was
// outside stays outside.
Reach reach_shrink(Reach reach, int64_t max_size);

// Saturates at INT64_MAX.
int64_t dim3_volume(Dim3 shape);

Dim3 dim3_fit_block(Dim3 block, int64_t max_threads);
