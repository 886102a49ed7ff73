// What is known to be in the memory that a launch can reach, for a witness to carry.
#pragma once

#include "analyzer/device/launch.h"

typedef struct {
    int64_t offset;
    uint32_t size;
    bool is_real;
    Scalar value; // A number, or a pointer into a buffer that has Contents of its own.
} KnownValue;

// A buffer or a variable on the device, or a struct that is passed by value.
typedef struct Contents {
    Buffer buffer;
    const IrVariable *parameter; // Of a struct, whose offsets count from its own start.
    const IrType *element;       // As the kernel sees it; may be NULL.
    bool is_zeroed;              // Apart from `values`.
    const KnownValue *values;    // In order.
    uint32_t value_count;
    const struct Contents *next;
} Contents;

static inline bool is_device_variable(const IrVariable *variable) {
    return variable->storage >= STORAGE_DEVICE && variable->storage <= STORAGE_MANAGED;
}

// Without `with_data`, a buffer's numbers are left out and only its pointers are kept. It changes nothing
// about the sizes that are tried. The arena owns the list.
const Contents *contents_of_launch(Arena *arena, const HostView *host, const Launch *launch,
                                   const KernelProfile *profile, bool with_data);
