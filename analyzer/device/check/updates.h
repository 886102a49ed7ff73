// A thread reads a word and then writes it. If two do so with nothing to order them, one's work is lost.
#pragma once

#include "analyzer/device/check/checker.h"
#include "analyzer/device/check/order.h"

// Notes an update that data guards or places, for a run on sample data to look into. `meets` tells that two
// threads make it to one word whatever the data is.
void note_open_update(Execution *execution, const AccessEvent *access, bool meets);

// The same for two accesses that meet unless their guards keep them apart.
void note_guarded_meeting(Execution *execution, const Area *area, const Instruction *first,
                          const Instruction *second);

// The latest update of one word, in a run on sample data.
typedef struct {
    Touch touch;
    int64_t stored;
    uint32_t index_bit; // The buffer that gave its index,
    int64_t picked_at;  // and the element.
} Update;

// Replaces `latest` by this lane's update, and tells whether the one may undo the other.
bool update_loses_other(const Order *order, const AccessEvent *access, Touch touch, Update *latest);
