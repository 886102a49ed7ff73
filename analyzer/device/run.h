// One run of a kernel, with one block shape and one set of tried sizes. Only analyzer/device/ includes this.
#pragma once

#include "analyzer/device/device.h"
#include "analyzer/device/profile.h"

enum { MAX_NESTED_LOOPS = 4 };

// One instruction's accesses, in all its lanes. Its index tells the time.
typedef struct {
    Place place;
    const IrType *type;
    AccessKind kind;
    uint32_t region, epoch;
    int64_t bytes, round;
    struct {
        const IrNode *loop;
        int64_t round;
    } nest[MAX_NESTED_LOOPS]; // Innermost first.
    uint32_t sizes;
    uint8_t block;
    bool may_be_few, is_on_data;
    bool is_tally;                   // It adds a constant, in each lane whose own data passes a test.
    bool is_spread;                  // Its lanes store to different addresses.
    bool is_contended;               // Two of its lanes store to one address.
    bool is_exchange, is_comparison; // atomicExch and atomicCAS.
} Event;

typedef struct {
    uint32_t event; // 0 for none.
    uint16_t lane;
    uint8_t bytes; // A bit for each byte of the word.
} Touch;

// An access that may be to any of the bytes from `start` up to `end`.
typedef struct {
    Touch touch;
    int64_t start, end;
} Scatter;

// What has happened to four bytes.
typedef struct {
    uint64_t key;
    Touch write, reads[2];
    Touch plain_write;  // The last that wasn't atomic.
    uint8_t written;    // A bit for each byte ever written.
    uint8_t value_size; // Of `value`, which starts in this word; 0 if there is none.
    uint8_t value_byte;
    bool value_is_real;
    bool is_unanimous;    // Several threads stored the value that it holds.
    bool has_two_names;   // It was written through two `extern __shared__` arrays.
    uint32_t overwritten; // The array through which it was written before `write` came through another.
    Scalar value;
} Word;

// A buffer as one run sees it. Every `extern __shared__` array has the same view.
typedef struct {
    Buffer buffer;
    Region *region;
    bool is_shared, is_read_only;
    bool may_be_written; // Out of sight, so that no read of it is known to come first.
    uint32_t written_at, forgotten_at;
    uint32_t skipped_at; // When a loop that writes to it last skipped rounds.
    uint64_t written_clock;
    uint32_t raced_epoch;
    Scatter scattered[2]; // This epoch's read and write at an index that depends on data.
    int64_t extent;       // The end of the furthest access.
    bool extent_is_open;
    Footprint footprint;
} View;

typedef struct {
    Place place;
    HeapUse use;
    int64_t allocated[2], freed; // The first is counted for the first and the last block.
    LaneSet lanes[2];            // Of the first and the last block.
    bool is_doubtful;
} HeapSite;

typedef enum {
    BLOCKS_FIRST_AND_LAST,
    BLOCKS_FIRST_AND_SECOND,
    BLOCKS_LAST,
    BLOCKS_AT_END, // The one in which a loop over the grid comes to the end of the data.
    BLOCKS_ANY,    // One block of unknown index, with the tried sizes made unknown again.
} Blocks;

typedef struct Run {
    Blocks blocks;
    Device *device;
    const HostView *host;
    const Launch *launch;
    const KernelProfile *profile;
    LaunchFact *fact;
    const struct Run *parent;
    Machine *machine;
    Scalar grid[3], block[3];
    uint32_t block_sizes; // The tried sizes that the block's shape depends on.
    Scalar block_index[2][3];
    uint8_t block_number; // 0 for the first block, and 1 for the last.
    Scalar *thread_index[3];
    LaneSet threads;

    GHashTable *views;
    GPtrArray *shared_views, *global_views;
    View *last_view, *dynamic_view;
    GArray *events, *words;
    uint32_t *word_index;
    uint32_t word_room;
    uint32_t epoch; // Counts barriers.
    uint32_t warp_synced_at[MAX_BLOCK_THREADS];
    uint64_t barrier_clock, warp_clock;
    GHashTable *decisions;
    GArray *comparisons;                // Of Comparison, each known to hold.
    Hazard *waiting[MAX_BLOCK_THREADS]; // A warp's call that is wrong unless this absent lane just exits.
    uint32_t waiting_count;
    Hazard *call_on_data;   // Likewise, for whichever lanes their data keeps away.
    Hazard skipped_barrier; // Wrong if any of `skipping` comes to another barrier.
    LaneSet skipping;
    GArray *heap_sites;
    GPtrArray *child_sites;
    GPtrArray *prepared; // Of Hazard, each waiting for a value to be used or a lane to go on.

    GPtrArray *hazards;
    Effects *effects;
    bool has_unseen_writes, has_protocol, is_unordered, has_cut_loop, frees_unknown;
    bool has_private_argument; // A child was given one, and would see nothing that makes sense.
    bool met_in_branches;      // Lanes on two sides of a branch made one warp call together.
    bool shares_arrays; // What was stored through one `extern __shared__` array was read through another.
    bool reads_unwritten, splits_warp;
    bool is_implausible;   // It fails in a way that suggests the wrong block shape.
    bool wants_last_block; // Even if it is also the first.
    bool is_finished;
} Run;

// run.c
Run *run_new(Device *device, const HostView *host, const Launch *launch, const Run *parent);
void run_free(Run *run);
void run_blocks(Run *run, int64_t step_limit);
Hazard *run_hazard(Run *run, HazardKind kind, const IrNode *node,
                   const IrNode *other); // NULL if already known.
void run_report(Run *run, const Hazard *prepared);
int64_t block_at_end(const Run *run);
void run_thread_index(const Run *run, uint32_t lane, int64_t index[3]);
LaneSet run_departed(const Run *run, bool from_helpers); // The lanes that have returned.
Effects *effects_new(const LaunchFact *fact);
void effects_free(Effects *effects);

// world.c
extern const World DEVICE_WORLD;

// views.c
View *run_view(Run *run, uint32_t id);
Access run_access(const Run *run, const Event *event, uint32_t lane, Amount offset);
bool check_bounds(Run *run, View *view, const Event *event, uint32_t lane, const Scalar *address);
void note_footprint(Run *run, View *view, const Event *event, uint32_t lane, const Scalar *address);
void run_escape(Run *run, Value pointer, bool may_write);
void run_escape_shared(Run *run);
void run_overrun(Machine *machine, const IrNode *node, uint32_t lane, Scalar address, const IrType *type,
                 bool writes);

// traffic.c
Value run_load(Machine *machine, const IrNode *node, Value address, const IrType *type);
void run_store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value);
void run_touch(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes);
Value run_atomic(Run *run, const IrNode *node, const Value *operands);

// words.c
Word *run_word(Run *run, const View *view, uint64_t fingerprint, bool create);

// excuses.c
bool race_is_excused(const Run *run, const View *view, const Event *first, const Event *second);

// races.c
void note_touch(Run *run, View *view, Word *word, Touch touch, const Scalar *address, const Scalar *stored);
void check_pigeonholes(Run *run, uint32_t index, const Value *address);
void end_epoch(Run *run);
static inline Event *run_event(const Run *run, uint32_t index) {
    return &g_array_index(run->events, Event, index);
}

// barriers.c
void run_barrier(Run *run, const IrNode *node);
void run_possible_barrier(Run *run);
void run_warp_sync(Run *run);
Value run_group_call(Run *run, const IrNode *node, const Value *operands);
void run_assembly(Run *run, const IrNode *node, const Value *operands);

// warps.c
Value run_warp_call(Run *run, const IrNode *node, const Value *operands);
void note_lanes_working(Run *run);
Value combine_lanes(Run *run, Value value, uint32_t width);

// heap.c
Value run_allocate(Run *run, const IrNode *node, Value bytes);
void run_release(Run *run, const IrNode *node, Value pointer);
void heap_end_block(Run *run);
void heap_summarise(Run *run);

// intrinsics.c
Value run_perform(Machine *machine, const IrNode *node, const Value *operands);

void escape_operands(Run *run, const IrNode *node, const Value *operands);

// libraries.c
bool run_library_call(Run *run, const IrNode *node,
                      const Value *operands); // False if threads don't cooperate in it.

// children.c
void run_child_launch(Run *run, const IrNode *node, const Value *operands);

// device.c
IrProgram *device_program(const Device *device);
KernelFacts *device_facts(const Device *device);
const KernelProfile *device_profile(Device *device, IrFunction *kernel);
LaunchFact *device_describe(Device *device, const HostView *host, const Launch *launch);

// trials.c
typedef struct {
    GPtrArray *hazards;
    Effects *effects;
    bool is_finished;
} Outcome;

Outcome run_trials(Device *device, const HostView *host, const Launch *launch, const Run *parent,
                   int64_t step_limit);

// sizes.c
bool steer_extent(Symbols *symbols, Scalar extent, int64_t wanted);
bool make_ragged(Symbols *symbols, Scalar extent, Symbol *symbol, bool strides);
void choose_sizes(const HostView *host, const Launch *launch);
// If the block is a run-time size divided by the grid and rounded up, a value past the limit that it takes;
// else 0.
int64_t grown_block(const HostView *host, const Launch *launch);
