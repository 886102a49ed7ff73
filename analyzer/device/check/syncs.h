// The log of all by which a run's threads may order their accesses. The blocks, and the sides of a branch,
// are run one after another, so the order of the log holds only for each thread and for those that it meets.
#pragma once

#include "analyzer/device/execute/execution.h"

typedef enum {
    SYNC_BARRIER, // The lanes meet.
    SYNC_WARP,    // Those of each warp do.
    SYNC_ARRIVAL, // At the barrier `key`, for the `turn`-th time.
    SYNC_DEPARTURE,
    SYNC_FENCE,
    SYNC_FLAG, // An access that may signal to another thread, or wait for one.
    SYNC_UNKNOWN,
} SyncKind;

typedef struct {
    SyncKind kind;
    uint32_t position; // Twice the time of an access, and odd for what lies between two.
    uint8_t block;
    bool is_possible; // A barrier that may be none.
    LaneSet lanes;
    Place place;
    Atomic atomic; // For a fence, its scope and order.
    uint64_t key;  // For a flag, the fingerprint of what the first lane read.
    uint32_t turn;

    const Area *area;
    uint32_t word;       // 0 if it is unknown, or differs between the lanes.
    uint32_t lane_words; // If so, where each lane's is in `Syncs.words`, from 1.
    bool signals, waits;
    bool is_spin;
    bool is_tested, is_singled_out; // What it read was compared, and that for equality.
} Sync;

typedef struct {
    const Execution *execution;
    GArray *all;        // Of Sync.
    GArray *words;      // Of uint32_t.
    GHashTable *polled; // The words that some thread spins on.
    GHashTable *sites;  // Whether each read in a loop is a spin.
    guint untested[4];  // The latest waits, from 1.
    bool may_order;     // Something in the log may order what the barriers of whole blocks and warps don't.
} Syncs;

void syncs_init(Syncs *syncs, const Execution *execution);
void syncs_clear(Syncs *syncs);

// Takes any event that bears on order.
void syncs_note(Syncs *syncs, const Event *event);

static inline Sync *syncs_at(const Syncs *syncs, guint index) {
    return &g_array_index(syncs->all, Sync, index);
}

// The index of the first entry at or after the access at `time`.
guint syncs_find(const Syncs *syncs, uint32_t time);

// The word that those of `lanes` use in a flag's access; 0 if that is unknown, or they use several.
uint32_t syncs_word(const Syncs *syncs, const Sync *flag, const LaneSet *lanes);

static inline bool syncs_is_polled(const Syncs *syncs, uint32_t word) {
    return g_hash_table_contains(syncs->polled, GUINT_TO_POINTER(word));
}

static inline bool instruction_is_strong(const Instruction *instruction) {
    return instruction->is_volatile || instruction->atomic.operation;
}
