// What two accesses lack to be ordered, where the code shows how they were meant to be.
#pragma once

#include "analyzer/eval/memory.h"

// The threads for which an atomic or a fence counts.
typedef enum {
    THREAD_SCOPE_NONE,
    THREAD_SCOPE_THREAD,
    THREAD_SCOPE_BLOCK,
    THREAD_SCOPE_CLUSTER,
    THREAD_SCOPE_DEVICE,
    THREAD_SCOPE_SYSTEM,
} ThreadScope;

typedef enum {
    LACKS_ANY_ORDER,
    LACKS_RELEASE, // A fence between the hazard's `second` access and the signal.
    LACKS_ACQUIRE, // One between the wait and its `first`.
    LACKS_BARRIER_BEFORE_SIGNAL,
    LACKS_BARRIER_AFTER_WAIT,
    LACKS_ATOMIC_SCOPE,
    LACKS_ORDER_WITH_CHILD, // `second` is the child grid's, and `signal` its launch.
} OrderFault;

typedef struct {
    OrderFault fault;
    Place signal, wait;
    Place fence;        // One that is there, but too narrow;
    ThreadScope scope;  // its scope, or the atomic's,
    ThreadScope needed; // and the narrowest that would do.
    bool names_order;   // The signal or the wait that is at fault takes a memory order.
    bool is_lock;
    bool is_awaited;     // A thread spins until the signal comes.
    bool has_outsider;   // The other party is no thread of this launch. If it is unseen, the signal or the
                         // wait stands for its access.
    bool precedes_child; // The parent's access comes before the launch, by another thread.
} OrderHazard;

static inline bool lacks_fence(const OrderHazard *hazard) {
    return hazard->fault == LACKS_RELEASE || hazard->fault == LACKS_ACQUIRE;
}

static inline const char *thread_scope_name(ThreadScope scope) {
    static const char *const NAMES[] = {"none", "thread", "block", "cluster", "device", "system"};
    return NAMES[scope];
}
