// What a kernel's text says of the launches that it is written for.
#pragma once

#include "analyzer/ir/ir.h"

enum { MAX_SHAPES = 8 };

typedef struct {
    int64_t extent[3];
} Shape;

typedef struct {
    bool uses_thread_axis[3], uses_block_axis[3];
    bool reads_thread_index; // In so many words, and not through a group.
    bool reads_grid_size;
    uint32_t shared_arrays; // All the dynamic ones count as one.
    uint32_t dynamic_arrays;
    int64_t static_shared_bytes;
    Shape shapes[MAX_SHAPES]; // Blocks that it may be launched with, likeliest first.
    uint32_t shape_count;
    GPtrArray *functions; // The kernel, and all that it may run.
} KernelProfile;

KernelProfile *kernel_profile_new(IrProgram *program, IrFunction *kernel);
void kernel_profile_free(KernelProfile *profile);
