// The state of one run: up to two blocks of a launch, with one shape and one set of tried sizes.
#pragma once

#include "analyzer/device/execute/samples.h"

// Leads a run to the lines that earlier ones missed.
typedef struct {
    GHashTable *sought; // The nodes of the statements that are looked for.
    GHashTable *leads;  // Those that hold one, or call a function that does.
    GHashTable *pins;   // Decisions that an earlier run took too soon the other way; see decision_key.
    GArray *rounds;     // Of LoopRound: rounds that must not be skipped.
} Guide;

typedef enum { BLOCKS_BOTH, BLOCKS_FIRST, BLOCKS_SECOND } BlockChoice;

// What to run.
typedef struct {
    IrProgram *program;
    Arena *arena;
    const HostView *host;
    const Launch *launch;
    const KernelProfile *profile;
    const Budgets *budgets;
    LaunchFact *fact;
    Scalar grid[3], block[3];
    Scalar block_index[2][3];
    BlockChoice blocks;
    bool is_open;          // The tried sizes are made unknown again.
    bool has_sought_sizes; // They were chosen to reach a line, and may be unfair to the others.
    bool tries_flag;       // But they only choose between cases.
    bool is_ragged;        // They were chosen to leave the last block short.
    bool is_at_limit;      // One is as large as the program says that it may be.
    bool is_replay;        // They were lowered from some that a fault was fairly blamed with.
    Reach *reach;
    Guide *guide;     // May be NULL.
    Samples *samples; // NULL if the data is unknown.
} Trial;

enum { MAX_LISTENERS = 20 };

typedef struct {
    EventHandler handle;
    void *state;
} Listener;

typedef struct {
    Trial trial;
    Effects *effects;
    Machine *machine;     // NULL between blocks.
    uint32_t block_sizes; // The tried sizes that the block's shape depends on.
    uint8_t block_number; // 0 or 1.
    Scalar *thread_index[3];
    LaneSet threads;
    Listener listeners[EVENT_KINDS][MAX_LISTENERS + 1];

    Storage storage;
    GArray *log; // Of Instruction.
    WordTouch *touches;
    uint32_t epoch, maybe_epoch;
    bool is_parted; // Since the last barrier of the whole block, some of its threads have passed one alone.
    uint64_t barrier_clock, maybe_clock, warp_clock; // When each kind was last met.

    // These three belong to the running block, and are NULL until it needs them.
    struct Flights *flights;
    struct Phases *phases;
    GArray *peers; // Of Peer.

    uint32_t stream_waits; // Calls so far that may order one child grid's stream after another's.

    GHashTable *decisions;
    GHashTable *way_to_continue; // The first block's, when it first passed a `continue` by.
    GArray *comparisons;         // Of Comparison, each known to hold.
    GHashTable *met;             // The launches, and the skipped branches, that have had their event.

    int64_t steps;
    unsigned endings;        // Of ReachFlag.
    bool is_finished;        // Some block stayed within its budget.
    bool wants_second_block; // Even if it is also the first.
    bool lacks_second_block; // For want of budget.
} Execution;

void execution_listen(Execution *execution, EventKind kind, EventHandler handle, void *state);

static inline void execution_emit(const Execution *execution, const Event *event) {
    for (const Listener *listener = execution->listeners[event->kind]; listener->handle; listener++)
        listener->handle(listener->state, event);
}

static inline Instruction *execution_instruction(const Execution *execution, uint32_t time) {
    return &g_array_index(execution->log, Instruction, time);
}

void execution_thread_index(const Execution *execution, uint32_t lane, int64_t index[3]);

// The lanes that have returned from the kernel, or with `from_helpers` from any function that is running.
LaneSet execution_departed(const Execution *execution, bool from_helpers);

// The lanes that are neither active nor departed.
LaneSet execution_absent(const Execution *execution, bool counts_helpers);

// Fills `nest` with the loops that are running, innermost first.
void execution_nest(const Execution *execution, LoopRound nest[MAX_NESTED_LOOPS]);

// An instruction that stands for whatever the machine is doing at `node`.
Instruction execution_here(const Execution *execution, const IrNode *node);

Access execution_describe(const Execution *execution, const Instruction *instruction, uint32_t lane,
                          Amount offset);

// What a thread learns when it asks how much dynamic shared memory it has.
Value execution_dynamic_bytes(const Execution *execution);

// A value of the host's, under the sizes that are tried.
Scalar execution_import(const Execution *execution, Scalar scalar);
