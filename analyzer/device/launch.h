// A launch as the host gives it, and what it does to memory.
#pragma once

#include "analyzer/device/facts.h"
#include "analyzer/device/profile.h"

// The host's state on one path.
typedef struct {
    Memory *memory;
    Symbols *symbols;
    GHashTable *decisions; // The conditions decided so far; see decision_key.
} HostView;

enum { MAX_ARGUMENTS = 96 };

typedef struct {
    IrFunction *kernel;
    Place place;
    Scalar grid[3], block[3], shared_bytes;
    int64_t cluster[3]; // From the launch's attributes; zeros unless they say.
    Scalar arguments[MAX_ARGUMENTS];
    uint32_t argument_count;
    bool is_repeated;
} Launch;

enum { MAX_SPANS = 12 };

typedef struct {
    uint64_t start; // The fingerprint of the offset.
    int64_t bytes;
    AccessKind kind;
} Span;

// The bytes from `start` up to `end`; none if they are equal.
typedef struct {
    int64_t start, end;
} Extent;

// What a launch does to one buffer, or to the slice of it that one argument points to.
// The spans are bytes that it surely touches, not all of them.
typedef struct {
    uint32_t region;
    uint32_t argument;     // That leads to it, from 1; 0 for none.
    Provenance provenance; // On another path the same id may be another region,
    MemorySpace space;     // and this tells apart two that have no name.
    bool is_touched, may_change;
    bool is_reached; // The kernel loads a pointer to it.
    Place released;  // By `free` or `delete` in the kernel, if it has a node.
    Access access;   // The first.
    Extent extent;   // Around all that was seen, under the sizes that were tried.
    Span spans[MAX_SPANS];
    uint32_t span_count;
} Footprint;

typedef struct {
    uint32_t region;
    int64_t key;
    Scalar pointer;
} StoredPointer;

typedef struct {
    uint64_t fingerprint;
    bool truth;
} Decision;

// An element is read and then written, under a guard on data or at an index from data.
typedef struct {
    const IrNode *node;
    const IrNode
        *rival; // If not NULL: an earlier access, by other threads and under another guard, that it meets.
    uint32_t region;
    int64_t known_offset;
    bool is_scatter;       // The threads meet only if an index repeats.
    bool walks_from_index; // Lanes or rounds add different numbers to that index.
} OpenUpdate;

enum { MAX_OPEN_UPDATES = 6 };

// A product that is part of an offset into a buffer.
typedef struct {
    Product product;
    uint32_t region;
} IndexProduct;

typedef struct {
    const LaunchFact *fact;
    bool is_complete;         // Otherwise it may also have changed whatever it was given.
    uint32_t scaled_argument; // From 1: a run-time size that the kernel multiplies blockIdx by in 32 bits.
    bool frees_heap;          // Blocks that earlier launches allocated.
    bool may_free_own;        // Or its own, through a pointer that is unknown.
    Access dynamic_shared;    // The first such access that no argument can prevent, if its place has a node.
    int64_t dynamic_shared_bytes;
    GArray *footprints;         // Of Footprint.
    GArray *pointers;           // Of StoredPointer.
    GPtrArray *heap;            // Of Hazard, for the host to complete.
    GArray *blocks;             // The region of each block of the heap that was allocated.
    GArray *decisions;          // Of Decision: those of the host's that the kernel went by.
    bool writes_common_word[2]; // Each block that was run writes to a global address that ignores blockIdx.
    bool waits;                 // Some thread looks at a flag, a ticket or a lock in global memory.
    bool signals;               // Some thread sets one.
    OpenUpdate updates[MAX_OPEN_UPDATES];
    uint32_t update_count;
    GArray *products; // Of IndexProduct.
} Effects;

// Takes the first active lane's values. False if the kernel isn't known.
bool launch_read(Machine *machine, const IrNode *node, const Value *operands, Launch *launch);

// The launch under the values now tried. The arena owns it.
LaunchFact *launch_describe(Arena *arena, const HostView *host, const Launch *launch,
                            const KernelProfile *profile);

static inline bool extents_meet(Extent a, Extent b) {
    return a.start < b.end && b.start < a.end;
}

static inline void extent_cover(Extent *extent, Extent other) {
    if (other.start == other.end) return;
    extent->start = extent->start == extent->end ? other.start : MIN(extent->start, other.start);
    extent->end = MAX(extent->end, other.end);
}

Effects *effects_new(const LaunchFact *fact);
void effects_free(Effects *effects);

// A condition and its negation share a key; `flipped` tells them apart.
static inline void *decision_key(uint64_t fingerprint, bool *flipped) {
    *flipped = fingerprint > 1 - fingerprint;
    return GSIZE_TO_POINTER(*flipped ? 1 - fingerprint : fingerprint);
}

static inline void decision_note(GHashTable *decisions, uint64_t fingerprint, bool truth) {
    bool flipped = false;
    void *key = decision_key(fingerprint, &flipped);
    g_hash_table_insert(decisions, key, GINT_TO_POINTER(truth != flipped));
}

static inline bool decision_find(GHashTable *decisions, uint64_t fingerprint, bool *truth) {
    bool flipped = false;
    void *stored = NULL;
    if (!g_hash_table_lookup_extended(decisions, decision_key(fingerprint, &flipped), NULL, &stored))
        return false;
    *truth = (stored != NULL) != flipped;
    return true;
}
