// What comes after an access, or before it, in its own thread and in those that this meets on the way.
#pragma once

#include "analyzer/device/check/order.h"

typedef enum { TRAIL_AFTER, TRAIL_BEFORE } Direction;

typedef enum {
    TRAIL_STRICT,
    TRAIL_LENIENT,    // What may be a barrier or a fence is one.
    TRAIL_WHOLE_BLOCK // As if a barrier lay next to the access.
} Leniency;

// A signal after the access or a wait before it.
typedef struct {
    const Sync *sync;
    uint32_t word; // 0 if it is unknown.
    uint32_t lane;
    ThreadScope fenced; // The widest scope that is released, or acquired, between the two,
    const Sync *fence;  // and by what.
    bool is_spent;      // A wait that its word has been stored to since, as when a lock is given back.
} TrailEnd;

enum { MAX_TRAIL_ENDS = 24 };

typedef struct {
    TrailEnd ends[MAX_TRAIL_ENDS]; // Nearest first.
    uint32_t count;
    bool meets_rival; // Barriers alone order the access before the other one.
} Trail;

void trail_follow(Trail *trail, const Syncs *syncs, Touch from, Touch rival, Direction direction,
                  Leniency leniency);

static inline bool ends_share_word(const TrailEnd *a, const TrailEnd *b) {
    return a->sync->kind == SYNC_FLAG && b->sync->kind == SYNC_FLAG && a->sync->area == b->sync->area &&
           (!a->word || !b->word || a->word == b->word);
}
