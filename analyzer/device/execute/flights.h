// Asynchronous copies between their start and the wait that covers them. A copy's accesses are made at its
// start, by the lanes that start it, and are known from then on by that time.
#pragma once

#include "analyzer/device/execute/phases.h"

typedef struct {
    Value to, from, bytes;
    const Value *read_bytes; // If not NULL, the rest of the target is filled with zeros.
    int64_t alignment;
    FlightKind kind;
    bool is_joint;        // Lanes with one target share the work.
    bool reduces;         // It updates the target atomically.
    const Value *barrier; // For FLIGHT_ON_BARRIER.
    bool counts_bytes;    // The barrier must have been told to expect them.
} AsyncCopy;

void start_copy(Execution *execution, const IrNode *node, const AsyncCopy *copy);

// A bulk copy to `shared`, which `barrier` tracks, or with no barrier from it. A tensor map has its shape.
void start_tensor_copy(Execution *execution, const IrNode *node, Value shared, const Value *barrier);

enum { BULK_ALIGNMENT = 16 };

// cp.async moves 4, 8 or 16 bytes, aligned to that size.
static inline int64_t alignment_for_size(Scalar bytes) {
    return scalar_is(bytes, 4) || scalar_is(bytes, 8) || scalar_is(bytes, 16) ? bytes.number : 1;
}

void commit_copies(Execution *execution, FlightKind kind);

// Waits for all of a lane's groups but the latest `left`.
typedef enum { WAIT_FOR_GROUPS, WAIT_FOR_BULK_GROUPS, WAIT_FOR_BULK_SOURCES, WAIT_KINDS } WaitKind;
void await_groups(Execution *execution, WaitKind kind, Value left);

// The phase also waits for the copies that the active lanes have started in groups.
void tie_copies(Execution *execution, Phase phase);
void tie_copies_to_barrier(Execution *execution, const IrNode *node, Value address);

// Code that isn't followed may have waited for any copy.
void forget_copies(Execution *execution);

// The lanes may have told others what they have waited for, by other means than a barrier.
void publish_copies(Execution *execution);

// Why `lane` can't yet count on the access that `starter` made at `time` being over.
Unwaited copy_state(Execution *execution, uint32_t time, uint32_t starter, uint32_t lane);

void flights_note_skip(Execution *execution, const Skip *skip);
void flights_note_branch(Execution *execution, const IrNode *side);
void flights_end(Execution *execution);
