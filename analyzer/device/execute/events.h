// What the executor tells its listeners. While an event is handled, the machine stands where it happened.
#pragma once

#include "analyzer/device/execute/storage.h"

enum { MAX_NESTED_LOOPS = 4 };

typedef struct {
    const IrNode *loop;
    int64_t round;
} LoopRound;

typedef enum {
    ATOMIC_NONE,
    ATOMIC_LOAD,
    ATOMIC_PEEK, // An update that changes nothing.
    ATOMIC_STORE,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE,
    ATOMIC_BITS,
    ATOMIC_COUNT,
    ATOMIC_EXTREME,
} AtomicOperation;

typedef struct {
    AtomicOperation operation;
    ThreadScope scope;
    uint64_t operand; // A fingerprint of what the first lane stores, or adds.
    bool acquires, releases;
    bool names_order;     // Its function takes a memory order.
    bool is_looked_at;    // The old value is not thrown away.
    bool blocks;          // It waits until the value changes.
    bool operand_is_data; // As where compare-and-swap makes an atomic that the hardware lacks.
} Atomic;

// How the end of an asynchronous copy is learnt.
typedef enum { FLIGHT_NONE, FLIGHT_IN_GROUP, FLIGHT_IN_BULK_GROUP, FLIGHT_ON_BARRIER } FlightKind;

// One instruction's accesses, in all its lanes. Its index in the run's log is its time.
typedef struct {
    Place place;
    const IrType *type;
    AccessKind kind;
    uint32_t epoch;       // How many barriers came before,
    uint32_t maybe_epoch; // and how many calls that may be one.
    uint32_t lane_count, sizes;
    int64_t bytes;
    LoopRound nest[MAX_NESTED_LOOPS]; // Innermost first.
    const IrNode *data_branch;        // Each lane got past it by an element that it picked for itself.
    uint8_t block;
    uint8_t alignment; // That a copy, a matrix or an mbarrier needs; 0 for other accesses.
    uint8_t flight;    // A FlightKind.
    bool may_be_few, is_singled_out, is_on_data, is_forked, is_guessed; // As in Doubt.
    bool is_volatile;
    bool is_tally;     // It adds a constant, in each lane whose own data passes a test.
    bool is_spread;    // Its lanes use different addresses.
    bool is_contended; // Two of its lanes store to one address.
    bool only_signals; // An atomic that does no arithmetic.
    Atomic atomic;
} Instruction;

// One lane's bytes in one word.
typedef struct {
    uint32_t word;
    uint16_t lane;
    uint8_t bytes; // A bit for each.
    bool is_first; // The access starts in this word.
} WordTouch;

// The part of an instruction that goes to one buffer.
typedef struct {
    uint32_t time;
    const Instruction *instruction;
    const Area *area;     // NULL if the pointer is unknown.
    const Region *region; // Tells the `extern __shared__` arrays apart.
    const uint16_t *lanes;
    uint32_t lane_count, outside_count;
    const Value *address;
    const WordTouch *touches; // None for lanes whose address can't be followed.
    uint32_t touch_count;
    const Value *stored; // NULL for a read.
    Value *loaded;       // NULL if no value is read. A listener may put a suspicion on it.
    const Value *result; // What a load or an atomic gives, even if it overwrites the word.
} AccessEvent;

// An access outside a local variable or a block of the heap.
typedef struct {
    uint32_t lane;
    Scalar address;
    const IrType *type;
    bool writes;
    bool in_every_lane;
} OverrunEvent;

typedef enum {
    UNSEEN_READ = 0,
    UNSEEN_ROUNDS = 1 << 0, // Rounds of a loop that were skipped.
    UNSEEN_BRANCH = 1 << 1, // A side that was left out on a guess.
    UNSEEN_CODE = 1 << 2,   // A call or an instruction that isn't modelled.
    UNSEEN_INDEX = 1 << 3,  // A store whose address is unknown.
} UnseenCause;

// Memory may have been touched where the executor can't see it. Any cause but UNSEEN_READ may write.
typedef struct {
    const Area *area; // NULL for all of shared memory.
    UnseenCause cause;
    const Value *pointer; // That the code was given; may be NULL.
} UnseenEvent;

typedef enum {
    BARRIER_WRITTEN, // __syncthreads, which the whole block must reach.
    BARRIER_IMPLIED, // Inside a library, or in rounds that were skipped.
    BARRIER_POSSIBLE,
} BarrierKind;

typedef struct {
    BarrierKind kind;
    const LaneSet *lanes;
    bool is_partial; // Some threads that have not exited are elsewhere.
    const Value *id; // Of a named barrier for some of the threads; otherwise NULL.
    bool waits;      // At that one, or only arrives.
} BarrierEvent;

// An operation by which threads may hand data over.
typedef struct {
    bool acquires, releases;
    bool spans_grid;   // Every block waits here for the others.
    ThreadScope scope; // None for code that is unknown.
} FenceEvent;

// A shuffle in which `lane` reads from a lane that isn't taking part, or whose width is none.
typedef struct {
    Value *result;
    const LaneSet *lanes; // All those that do so.
    uint32_t lane, source_lane, mask;
    int64_t operand, width;
} ShuffleEvent;

// The active lanes hand values to each other through a library's temporary storage.
typedef struct {
    const Region *storage;
    int64_t bytes;
    const uint16_t *ranks; // By lane, as the library counts.
    uint32_t threads;      // That the storage has room for.
    uint32_t needed;       // The ranks below this are read, whether or not they were written.
} CollectiveEvent;

typedef struct {
    const Launch *launch;
    LaunchFact *fact;
    ChildStream stream;
    uint32_t stream_region;  // Tells created streams apart.
    const GPtrArray *passed; // The regions that its arguments point into.
    const Effects *effects;  // Once it has been run.
} LaunchEvent;

typedef enum {
    EVENT_ACCESS,
    EVENT_OVERRUN,
    EVENT_UNSEEN,
    EVENT_USE,     // suspicion: a value that has it is used by `node`
    EVENT_BARRIER, // Before the epoch ends.
    EVENT_CLUSTER_SYNC,
    EVENT_FENCE,
    EVENT_WARP_CALL, // masks
    EVENT_WARP_SYNC, // masks, which are all known; NULL for whole warps
    EVENT_WARP_MEETING,
    EVENT_PHASE,
    EVENT_SHUFFLE,
    EVENT_COLLECTIVE,
    EVENT_ALLOCATE, // region
    EVENT_RELEASE,  // region; NULL if unknown
    EVENT_LAUNCH,
    EVENT_CHILD_END, // launch: the child has been run, in the middle of its EVENT_LAUNCH
    EVENT_UNKNOWN_CODE,
    EVENT_COMPARISON,
    EVENT_SKIP,
    EVENT_BLOCK_END,
    EVENT_KINDS
} EventKind;

typedef struct {
    EventKind kind;
    const IrNode *node; // May be NULL.
    union {
        const AccessEvent *access;
        OverrunEvent overrun;
        UnseenEvent unseen;
        const Suspicion *suspicion;
        BarrierEvent barrier;
        FenceEvent fence;
        struct {
            uint64_t key;
            bool waits; // Otherwise the lanes arrive.
        } phase;
        const Value *masks;
        ShuffleEvent shuffle;
        CollectiveEvent collective;
        const Region *region;
        LaunchEvent launch;
        struct {
            GapReason reason;
            const char *name;
        } unknown;
        struct {
            const Scalar *left, *right; // The first active lane's.
            bool is_uniform;
        } comparison;
        const Skip *skip;
    };
} Event;

typedef void (*EventHandler)(void *state, const Event *event);
