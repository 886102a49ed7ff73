// Inline PTX, parsed into instructions that say what they do to memory and to the order of threads.
#pragma once

#include "analyzer/ir/ir.h"

typedef enum {
    PTX_UNKNOWN,
    PTX_PURE, // Changes at most its first operand, and orders nothing.
    // A block's barrier; see `barrier` and `threads`.
    PTX_BARRIER_SYNC,
    PTX_BARRIER_ARRIVE,
    PTX_BARRIER_REDUCE,
    PTX_WARP_SYNC,       // bar.warp.sync, which orders the warp's accesses too.
    PTX_WARP_COLLECTIVE, // The lanes meet, and exchange only registers.
    PTX_CLUSTER_ARRIVE,
    PTX_CLUSTER_WAIT,
    // `address` is the mbarrier's.
    PTX_MBARRIER_INIT,
    PTX_MBARRIER_ARRIVE,
    PTX_MBARRIER_WAIT,
    PTX_MBARRIER_TRACK,  // Its phase is to wait for the thread's earlier copies too.
    PTX_MBARRIER_UPDATE, // Changes its state without arriving.
    PTX_FENCE,
    // These access `bytes` at `address`.
    PTX_LOAD,
    PTX_STORE,
    PTX_ATOMIC,
    PTX_ASYNC_COPY, // From `source` to `address`.
    PTX_ASYNC_COMMIT,
    PTX_ASYNC_WAIT,
    PTX_HIDDEN_READ, // Reads shared memory through a descriptor.
    PTX_BRANCH,
    PTX_EXIT,
    PTX_TRAP,
} PtxEffect;

typedef enum {
    PTX_SPACE_GENERIC,
    PTX_SPACE_GLOBAL,
    PTX_SPACE_SHARED,
    PTX_SPACE_CLUSTER, // The shared memory of any block of the cluster.
    PTX_SPACE_LOCAL,
    PTX_SPACE_CONSTANT,
    PTX_SPACE_PARAMETER,
} PtxSpace;

typedef enum {
    PTX_ORDER_WEAK,
    PTX_ORDER_VOLATILE,
    PTX_ORDER_RELAXED,
    PTX_ORDER_ACQUIRE,
    PTX_ORDER_RELEASE,
    PTX_ORDER_ACQ_REL,
    PTX_ORDER_SC,
} PtxOrder;

typedef enum { PTX_SCOPE_BLOCK, PTX_SCOPE_CLUSTER, PTX_SCOPE_DEVICE, PTX_SCOPE_SYSTEM } PtxScope;

typedef enum {
    PTX_OPERAND_OTHER, // A list: only `text` tells.
    PTX_OPERAND_CHILD, // `%N`
    PTX_OPERAND_NAME,  // A register or a label.
    PTX_OPERAND_NUMBER,
} PtxOperandKind;

typedef struct PtxOperand {
    PtxOperandKind kind;
    const char *text;
    const char *name;
    uint32_t child;                   // Of the IR_ASSEMBLY. From `input_count` on it is an output's address.
    int64_t number;                   // The number itself, or the offset in `[%1 + 16]`.
    bool is_address;                  // Written in brackets.
    bool is_negated;                  // `!p`
    const struct PtxOperand *partner; // The `p` of `d|p`, or NULL.
} PtxOperand;

struct PtxInstruction {
    PtxEffect effect;
    const char *opcode;           // "ld" in `ld.global.f32`.
    const char *const *modifiers; // The rest, without dots; ends with NULL.
    const PtxOperand *operands;
    uint32_t operand_count;
    const PtxOperand *predicate; // NULL if it always runs.
    bool is_ordered;             // Volatile, relaxed, acquire or release: meant to be seen by another thread.
    bool is_warp_wide;           // The warp's lanes run it together, as they do ldmatrix.
    PtxOrder order;              // Of a load, a store, an atomic or a fence, with the ISA's defaults,
    PtxScope scope;              // and likewise.
    PtxSpace space, source_space;
    uint32_t bytes; // For each thread; 0 if the text doesn't say.
    // Each is one of `operands`, or NULL.
    const PtxOperand *address, *source;
    const PtxOperand *barrier, *threads; // Without `threads`, the whole block takes part.
};

// Sets the instructions of `assembly` from its text and its numbers of operands.
void ptx_parse(Arena *arena, IrAssembly *assembly);

bool ptx_has_modifier(const PtxInstruction *instruction, const char *modifier);

// The address that is the instruction's `n`th, from 0, or NULL.
const PtxOperand *ptx_address(const PtxInstruction *instruction, uint32_t n);

// NULL beyond the last.
const PtxOperand *ptx_operand(const PtxInstruction *instruction, uint32_t position);

// Whether threads of different warps may wait for each other at it.
bool ptx_may_be_barrier(const PtxInstruction *instruction);
