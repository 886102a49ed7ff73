// Regions of memory, and the values known to be in them.
#pragma once

#include "analyzer/cuda/calls.h"
#include "analyzer/eval/lanes.h"

typedef struct Machine Machine;

enum { MAX_CALLERS = 3 };

// A node, and the calls through which it was reached, innermost first.
typedef struct {
    const IrNode *node;
    const IrNode *callers[MAX_CALLERS];
} Place;

typedef struct {
    int64_t key; // The fingerprint of its offset.
    uint32_t size;
    bool is_real;
    uint64_t changed_at;
    Value value; // Owns its lanes.
} Cell;

// Where a region came from and what became of it.
typedef struct {
    const char *name;
    const IrType *element;
    const IrVariable *variable;
    Place allocated, released; // `released` has no node while it lives.
    const char *allocator, *releaser;
    AllocatorFamily family;
    const IrNode *size_argument;
    bool is_tensor;     // The elements of one of PyTorch's.
    bool is_reset;      // It was released along with its whole device.
    bool is_mapped;     // The host has asked for its address on the device.
    bool is_unassigned; // It only stands for what a pointer that is never assigned would lead to.
    bool is_lent;       // To code out of sight, which may have registered it.
} Provenance;

typedef enum {
    CONTENTS_UNSEEN,
    CONTENTS_FROM_OUTSIDE, // Read from a file or drawn at random, so any values are fair.
    CONTENTS_COMPUTED,     // The host worked some of it out, and may have made it sorted or unique.
} ContentsOrigin;

typedef struct Region {
    uint32_t id;
    MemorySpace space;
    Scalar size;
    Provenance provenance;
    IrFunction *function; // What SPACE_CODE holds.

    const Machine *owner; // Keeps a value for each of its lanes here, and needs no checks to do so.
    LaneSet holders;      // The lanes for which it exists.
    Cell *cells;          // Sorted by key.
    uint32_t cell_count, cell_room;
    bool is_zeroed;    // What no cell holds is 0.
    bool is_uniform;   // What no cell holds is at least the same for every lane.
    bool is_untracked; // Its cells no longer tell which bytes were never written.
    bool escaped;      // Code out of sight has its address.
    ContentsOrigin contents;
    uint64_t created_at, changed_at;
    struct Region *newer, *older; // By changed_at.
    uint64_t indexed_at;          // When an array element in it was last stored,
    uint32_t indexed_size;        // and what kind of element that was.
    bool indexed_pointer;

    struct Usage *usage; // The host's own.
} Region;

typedef struct {
    GPtrArray *regions; // By id; 0 is no region.
    GArray *free_ids;
    GHashTable *globals; // The region of each IrVariable that isn't a local.
    Region *newest;      // The last to change.
    uint64_t clock;
} Memory;

Memory *memory_new(void);
void memory_free(Memory *memory);

static inline Region *memory_region(const Memory *memory, uint32_t id) {
    return memory->regions->pdata[id];
}

Region *memory_allocate(Memory *memory, MemorySpace space, Scalar size);

// The same for a variable, which may take the id of one that has gone.
Region *memory_reuse(Memory *memory, MemorySpace space, Scalar size);

// Returns the time of the change.
uint64_t memory_note_change(Memory *memory, Region *region);

// The region of a global or static variable, made on first use.
Region *memory_global(Memory *memory, const IrVariable *variable);

// Ends a variable's life.
void memory_discard(Memory *memory, Region *region);

// Marks the region, and all that it points to, as known to code out of sight, which may have changed it too.
void memory_escape(Memory *memory, Region *region, bool is_changed, bool is_lent);

// The cell at `key`, or NULL.
Cell *region_find(const Region *region, int64_t key, uint32_t size);

// A new cell with an unknown value, in place of those that it overlaps.
Cell *region_insert(Region *region, int64_t key, uint32_t size);

// Sets a cell that is the same for every lane.
void region_set(Memory *memory, Region *region, int64_t key, const IrType *type, Scalar scalar);

// Copies the cells of a range that are the same for every lane.
void region_copy(Memory *memory, Region *to, int64_t to_key, const Region *from, int64_t from_key,
                 int64_t bytes);

void region_forget(Region *region, int64_t key, int64_t bytes);
void region_forget_all(Region *region);

// Forgets the cells for which `matches` is true.
void region_forget_if(Region *region, bool (*matches)(const Cell *cell, const void *context),
                      const void *context);

// A size that nothing is known about.
static inline Scalar size_unknown(void) {
    return scalar_unknown(hash_mix(0, 0), MARK_OPAQUE);
}
