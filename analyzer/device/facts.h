// What running a kernel establishes. Facts outlive the path on which they were found, so they hold copies.
#pragma once

#include "analyzer/coverage/budgets.h"
#include "analyzer/device/ordering.h"
#include "analyzer/eval/machine.h"

typedef struct {
    int64_t number; // Meaningless if unknown.
    Certainty certainty;
    uint32_t sizes;
} Amount;

// Marks a grid or block size that was made up, and so can take no blame.
static const uint32_t GUESSED_SIZE = 1U << 31;

typedef struct {
    const char *name;
    uint32_t rank;
    int64_t extents[MAX_RANK];
} TriedShape;

// A value tried for a run-time size.
typedef struct {
    const IrNode *origin;
    const char *name;
    int64_t value;
    uint32_t bit;
    const TriedShape *shape; // Of the tensor that it is an extent of, if its rank is known.
} Assumption;

typedef struct {
    const Assumption *at;
    uint32_t count;
} Assumptions;

typedef struct {
    uint32_t id; // Equal for the same buffer within one launch or call.
    MemorySpace space;
    Amount size;
    Provenance provenance;
} Buffer;

typedef struct {
    const IrVariable *parameter;
    Scalar value;
    Buffer buffer; // What a pointer points into, if its id isn't 0.
} Argument;

typedef struct {
    IrFunction *kernel;
    Place place; // Has no node when no launch is in sight.
    Amount grid[3], block[3], shared_bytes;
    int64_t cluster[3]; // Zeros unless it is known.
    int64_t static_shared_bytes;
    bool from_device;
    bool is_repeated;   // In a loop.
    bool is_as_written; // Its grid and block don't rest on a branch that singles out one size.
    bool block_is_guessed;
    bool block_grows; // The block is a run-time size divided by the grid and rounded up.
    uint32_t parent_threads;
    bool reads_thread_index;
    const Argument *arguments;
    uint32_t argument_count;
    const struct Contents *contents; // See contents.h. NULL if it was not run.
    Assumptions assumptions;
    Assumptions conditions; // Run-time values that the path to the launch fixes.
} LaunchFact;

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC } AccessKind;

typedef struct {
    Place place;
    AccessKind kind;
    const char *name; // As written at the access; may be NULL.
    int64_t thread[3], block[3];
    uint32_t lane;
    Amount offset;
    const IrType *type;
    int64_t bytes, round;
} Access;

typedef enum {
    HAZARD_OVERRUN,  // first, buffer, needed_bytes
    HAZARD_CONFLICT, // first, second, buffer, ordering
    HAZARD_ALIAS,    // first reads through one array what second overwrote through another; buffer, other
    HAZARD_UNINITIALIZED,   // first, buffer, use
    HAZARD_BARRIER,         // barrier
    HAZARD_WARP,            // warp, use
    HAZARD_OVERFLOW,        // overflow, use
    HAZARD_HEAP,            // heap
    HAZARD_PRIVATE_POINTER, // child, buffer
    HAZARD_HEAP_TO_CHILD,   // handover, buffer; first, if the child was seen to use it
    HAZARD_SHORTFALL,       // shortfall, buffer, use; first is a store that only a larger grid would make
    HAZARD_MISALIGNED,      // first, whose bytes are the alignment that it needs; buffer
    HAZARD_NULL,            // first; buffer, which only says whether the pointer was never assigned
    HAZARD_COLLECTIVE,      // collective, first, buffer; needed_bytes is the size of its storage
    HAZARD_UNWAITED,        // first comes too soon after the copy that second starts; buffer, unwaited
    HAZARD_PEER,            // first, buffer, peer; second for a race
} HazardKind;

// Why an asynchronous copy may not be over.
typedef enum {
    UNWAITED_NOT,
    UNWAITED_AT_ALL,
    UNWAITED_UNCOMMITTED,
    UNWAITED_LEFT,     // Its group is among those that the wait leaves in flight.
    UNWAITED_BY_OTHER, // Only the thread that started it knows that it is.
    UNWAITED_PHASE,
    UNWAITED_BYTES, // Its barrier expects too few.
} Unwaited;

// With the shared memory of another block of the cluster.
typedef enum { PEER_RACE, PEER_MAY_NOT_HAVE_BEGUN, PEER_MAY_HAVE_ENDED } PeerProblem;

typedef struct {
    const IrNode *branch; // Where the threads parted, if known.
    uint32_t arriving;    // How many; 0 if the data decides.
    int64_t absent_thread[3];
    bool is_of_grid; // Then a whole block is absent.
    int64_t absent_block[3];
} BarrierHazard;

typedef enum {
    WARP_ABSENT_LANE,
    WARP_CALLER_OMITTED,
    WARP_ABSENT_SOURCE,
    WARP_MASKS_DIFFER,
    WARP_BAD_WIDTH
} WarpProblem;

typedef struct {
    WarpProblem problem;
    const IrNode *branch;
    uint32_t mask, calling, exited, lane, source_lane;
    int64_t operand, width;
    bool is_on_data; // Which lanes call is up to their data, so `calling` is one example.
} WarpHazard;

typedef enum { COLLECTIVE_OWN_STORAGE, COLLECTIVE_TOO_FEW, COLLECTIVE_TOO_MANY } CollectiveProblem;

typedef struct {
    CollectiveProblem problem;
    const IrNode *branch;      // Where the others left, if they did.
    uint32_t threads, present; // That it is written for, and that it gets.
} CollectiveHazard;

// One `new` or `malloc` in device code, over a whole launch.
typedef struct {
    const IrNode
        *loop; // The innermost loop around it, or the jump back or recursive call that makes one; or NULL.
    const char *allocator;
    const IrType *element;
    Amount bytes;            // Of one block.
    int64_t threads, blocks; // How many threads allocate, and how many blocks they allocate in all.
    bool is_counted;         // Otherwise `blocks` is only what was seen.
    bool is_freed;           // By the same launch.
    int64_t launches;        // The host fills in these three.
    int64_t earlier_bytes;   // Left by earlier launches.
    Amount heap_bytes;
} HeapUse;

typedef enum {
    CHILD_ON_DEFAULT,
    CHILD_ON_CREATED, // By device code.
    CHILD_ON_TAIL,    // It starts when its parent, and all else that the parent launched, has finished.
    CHILD_ON_NEW,     // Fire-and-forget: each such launch has a stream to itself.
    CHILD_ON_UNKNOWN,
} ChildStream;

// A block of the heap reaches a child grid.
typedef struct {
    const LaunchFact *consumer;
    const LaunchFact *sibling; // The child that allocated it; NULL if the parent did.
    ChildStream consumer_stream, sibling_stream;
    bool is_ordered, is_argument;
} ChildHandover;

// The values that a run gave to a buffer: element k, for k below `count`, holds `first + k * step`.
typedef struct {
    Buffer buffer;
    const char *name; // As written at the load; may be NULL.
    const IrType *type;
    double first, step;
    int64_t count;
    uint32_t bit; // Among the sizes of what depends on them.
} DataFill;

typedef struct {
    const DataFill *at;
    uint32_t count;
} DataFills;

typedef struct {
    int axis;           // Along which the grid is too short.
    const char *reader; // Of what is left unwritten: a function's name, "kernel", "host" or "return".
} ShortfallHazard;

typedef struct Hazard {
    HazardKind kind;
    const LaunchFact *launch; // NULL for an overflow in host code.
    Place place;
    uint32_t sizes;     // The assumptions that it depends on.
    bool is_certain;    // It happens whatever the data and the sizes.
    Assumptions inputs; // Of an overflow that needs large run-time sizes: those that were found for it.
    Access first, second;
    Buffer buffer, other;
    DataFills data;       // Empty if it needs no particular data.
    uint32_t index_bit;   // The bit of the fill that the two threads took their index from,
    int64_t picked_at[2]; // and the element that the earlier and the later one took.
    const IrNode *use;
    int64_t needed_bytes;
    bool needed_is_exact;
    bool is_block_local; // The address depends on blockIdx.
    bool is_surplus; // The buffer is out of sight, and its size is only what the grid was rounded up from.
    const struct Hazard *as_found; // With sizes of the usual order, if this one's were made smaller.
    bool crosses_rounds;           // The two accesses are in different rounds of one loop.
    OrderHazard ordering;
    union {
        BarrierHazard barrier;
        WarpHazard warp;
        CollectiveHazard collective;
        Suspicion overflow;
        HeapUse heap;
        const LaunchFact *child;
        ChildHandover handover;
        ShortfallHazard shortfall;
        Unwaited unwaited;
        PeerProblem peer;
    };
} Hazard;

typedef struct {
    Arena *arena;
    GPtrArray *launches;        // Of LaunchFact, run or not.
    GPtrArray *hazards;         // Of Hazard.
    GHashTable *started;        // The pattern of each kernel that was run,
    GHashTable *finished;       // and of each that was run to its end.
    GHashTable *instantiations; // Each kernel that was run, itself.
    GArray *advice;             // Of Advice; NULL unless it was asked for.
    Budgets budgets;
    Ledger *ledger;
    struct Solver *solver;
    // For witnesses. It keeps the default effort, since with more their products grow into numbers so long
    // that one question takes minutes. It may be `solver`.
    struct Solver *quick_solver;
    GHashTable *modelled; // For each pattern, how many of its launches the solver was asked about.
    int64_t runs, steps;
} KernelFacts;

static inline Amount amount_of(Scalar scalar) {
    return (Amount){scalar.number, scalar.certainty, scalar.sizes};
}
static inline bool amount_is(Amount amount, int64_t number) {
    return amount.certainty == EXACT && amount.number == number;
}

static inline bool amounts_are_exact(const Amount amounts[3]) {
    return amounts[0].certainty == EXACT && amounts[1].certainty == EXACT && amounts[2].certainty == EXACT;
}

// Whether what is needed and what is given follow from the same run-time sizes, or the latter lacks a whole
// factor, only what the user types in, or only a tensor's loose extents. Where they differ otherwise, the
// caller may well keep them in step. A lost value is no further factor, since it may follow from the others;
// nor is an extent that another tensor's count of elements may hold.
static inline bool sizes_are_comparable(const Symbols *symbols, uint32_t needed_sizes, int64_t needed,
                                        uint32_t given_sizes, int64_t given) {
    const uint32_t further = needed_sizes & ~given_sizes;
    return needed_sizes == given_sizes ||
           (further && symbols_are_loose_extents(symbols, further, given_sizes)) ||
           !((further ? further : given_sizes & ~needed_sizes) &
             ~symbols_typed_in_bits(symbols, further ? given_sizes : needed_sizes)) ||
           (given_sizes && !(given_sizes & ~needed_sizes) && needed / 32 > given &&
            !(further & symbols_lost_bits(symbols)) &&
            !symbols_may_multiply_to(symbols, further, given_sizes));
}

static inline bool buffer_is_dynamic_shared(const Buffer *buffer) {
    return buffer->provenance.variable && buffer->provenance.variable->storage == STORAGE_DYNAMIC_SHARED;
}

// Whether only one thread, or one block, can use such memory.
static inline bool space_is_private(MemorySpace space) {
    return space == SPACE_SHARED || space == SPACE_LOCAL;
}

// What the compiler supplies unasked has no place of its own.
SourceRange place_range(Place place);
uint64_t place_hash(Place place);

// The region as it is now, with its size under the values being tried.
Buffer buffer_of(Symbols *symbols, const Region *region);
Assumptions assumptions_of(Arena *arena, const GPtrArray *symbols);
// Those of the symbols that the path fixes. Each has every bit.
Assumptions conditions_among(Arena *arena, const GPtrArray *symbols);

// The product of the three, which stops growing at INT64_MAX.
int64_t amounts_product(const Amount amounts[3]);
int64_t saturating_product(int64_t a, int64_t b);
