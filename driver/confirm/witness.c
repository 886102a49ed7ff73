// Reads and bounds the fields of a witness.
#include "driver/confirm/witness.h"

#include <glib.h>
#include <string.h>

#define MAX_SIZE (INT64_MAX / 8)
#define MAX_BLOCK_Z 64

const json_t *witness_field(const json_t *witness, const char *path) {
    const char *dot = strchr(path, '.');
    if (!dot) return json_object_get(witness, path);
    return witness_field(json_object_getn(witness, path, (size_t)(dot - path)), dot + 1);
}

const char *witness_text(const json_t *witness, const char *path, const char *fallback) {
    const char *text = json_string_value(witness_field(witness, path));
    return text ? text : fallback;
}

bool witness_is(const json_t *witness, const char *path, const char *text) {
    return strcmp(witness_text(witness, path, ""), text) == 0;
}

bool witness_mentions(const json_t *witness, const char *path, const char *part) {
    return strstr(witness_text(witness, path, ""), part) != NULL;
}

bool witness_flag(const json_t *witness, const char *path, bool fallback) {
    const json_t *field = witness_field(witness, path);
    return json_is_boolean(field) ? json_is_true(field) : fallback;
}

int64_t witness_number(const json_t *witness, const char *path, int64_t fallback, int64_t low, int64_t high) {
    const json_t *field = witness_field(witness, path);
    int64_t value = json_is_integer(field) ? json_integer_value(field) : fallback;
    return CLAMP(value, low, high);
}

int64_t witness_size(const json_t *witness, const char *path, int64_t fallback) {
    return witness_number(witness, path, fallback, 0, MAX_SIZE);
}

int64_t witness_buffer_bytes(const json_t *witness, const char *path) {
    return witness_number(witness, path, 256, 1, MAX_BUFFER_BYTES);
}

static int64_t axis(const json_t *shape, size_t index, int64_t fallback) {
    const json_t *field = json_array_get(shape, index);
    return json_is_integer(field) ? (uint32_t)json_integer_value(field) : fallback;
}

Dim3 witness_dim3(const json_t *witness, const char *path, Dim3 fallback) {
    const json_t *shape = witness_field(witness, path);
    return (Dim3){axis(shape, 0, fallback.x), axis(shape, 1, fallback.y), axis(shape, 2, fallback.z)};
}

const json_t *witness_launch(const json_t *witness) {
    const json_t *parent = witness_field(witness, "parent");
    return parent ? parent : witness_field(witness, "launch");
}

Dim3 witness_block(const json_t *witness) {
    return dim3_fit_block(witness_dim3(witness, "launch.block", (Dim3){64, 1, 1}), MAX_BLOCK_THREADS);
}

int64_t witness_thread(const json_t *witness, const char *path, Dim3 block, int64_t fallback) {
    if (!json_is_array(witness_field(witness, path))) return MIN(fallback, dim3_volume(block) - 1);
    Dim3 thread = witness_dim3(witness, path, (Dim3){0, 0, 0});
    int64_t row = (MIN(thread.z, block.z - 1) * block.y) + MIN(thread.y, block.y - 1);
    return (row * block.x) + MIN(thread.x, block.x - 1);
}

Reach witness_access(const json_t *witness, int64_t size, int64_t max_size) {
    Reach reach = {size, witness_number(witness, "access.offset", size, -MAX_SIZE, MAX_SIZE),
                   witness_number(witness, "access.bytes", 4, 1, MAX_SIZE)};
    return reach_shrink(reach, max_size);
}

RangePair witness_ranges(const json_t *first, const json_t *second, int64_t max_size) {
    RangePair pair = {.offset = {witness_size(first, "offset", 0), witness_size(second, "offset", 0)},
                      .bytes = {witness_number(first, "bytes", 4, 1, MAX_SIZE),
                                witness_number(second, "bytes", 4, 1, MAX_SIZE)}};
    int64_t end[2] = {pair.offset[0] + pair.bytes[0], pair.offset[1] + pair.bytes[1]};
    pair.size = MAX(end[0], end[1]);
    if (pair.size <= max_size) return pair;

    // Keep a window around the start of the later range, which is where an overlap begins.
    int64_t start = MAX(MAX(pair.offset[0], pair.offset[1]) - (max_size / 2), 0);
    for (int i = 0; i < 2; i++) {
        pair.offset[i] = MAX(pair.offset[i] - start, 0);
        pair.bytes[i] = CLAMP(end[i] - start, 1, max_size) - pair.offset[i];
    }
    pair.size = max_size;
    return pair;
}

Reach reach_shrink(Reach reach, int64_t max_size) {
    int64_t size = MIN(reach.size, max_size);
    int64_t overrun = reach.offset + reach.bytes - reach.size;
    if (reach.offset < 0) return (Reach){size, MAX(reach.offset, -max_size), MIN(reach.bytes, max_size)};
    if (overrun <= 0) {
        int64_t bytes = MIN(reach.bytes, size);
        return (Reach){size, MIN(reach.offset, size - bytes), bytes};
    }
    int64_t end = size + MIN(overrun, max_size);
    int64_t bytes = MIN(reach.bytes, end);
    return (Reach){size, end - bytes, bytes};
}

int64_t dim3_volume(Dim3 shape) {
    int64_t volume = 0;
    if (__builtin_mul_overflow(shape.x, shape.y, &volume) || __builtin_mul_overflow(volume, shape.z, &volume))
        return INT64_MAX;
    return volume;
}

Dim3 dim3_fit_block(Dim3 block, int64_t max_threads) {
    block.x = CLAMP(block.x, 1, max_threads);
    block.y = CLAMP(block.y, 1, max_threads / block.x);
    block.z = CLAMP(block.z, 1, MIN(MAX_BLOCK_Z, max_threads / (block.x * block.y)));
    return block;
}
