// Two instructions may meet in many lanes and rounds, of which only some are ordered. A few stand for all.
#pragma once

#include "analyzer/device/check/order.h"

typedef struct {
    Touch earlier, later;
    uint32_t word; // 0 for any.
    Amount offset;
} Meeting;

enum { MAX_MEETINGS = 8 };

typedef struct {
    Meeting at[MAX_MEETINGS];
    uint32_t count;
} Meetings;

// Keeps the first and the last lanes of the first rounds, and the last of all.
static inline void meetings_add(Meetings *meetings, Meeting meeting) {
    const Meeting *before_last = meetings->count > 1 ? &meetings->at[meetings->count - 2] : NULL;
    if (meetings->count < MAX_MEETINGS && !(before_last && before_last->later.time == meeting.later.time))
        meetings->count++;
    meetings->at[meetings->count - 1] = meeting;
}

// Describes the conflict by its worst meeting, once both blocks have ended.
void meetings_judge(const Meetings *meetings, const Syncs *syncs, Candidate *conflict);
