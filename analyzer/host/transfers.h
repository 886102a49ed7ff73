// A copy or a fill, whichever call spells it.
#pragma once

#include "analyzer/host/path.h"

typedef struct {
    Scalar start;
    Scalar pitch, slice_pitch; // Of a transfer that has rows, and of one that has slices.
    const IrNode *argument;    // NULL if the pointer is in a struct.
    bool is_symbol;
} TransferSide;

typedef struct {
    Path *path;
    Actor actor;
    Stream *stream; // NULL for the C library's.
    TransferSide target, source;
    Scalar row_bytes, rows, slices;
    Scalar kind; // A cudaMemcpyKind.
    bool has_rows, is_async;
} Transfer;

// One row of no bytes, on the stream that is the call's argument at `stream`, or on the default one if that
// is 0.
Transfer transfer_new(Path *path, ActorKind kind, const IrNode *node, const Value *operands, uint32_t stream);
void transfer_copy(const Transfer *transfer);
void transfer_fill(const Transfer *transfer);
