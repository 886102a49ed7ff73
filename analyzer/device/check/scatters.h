// Accesses at an index that is unknown, and where they may go.
#pragma once

#include "analyzer/device/check/order.h"

enum { MAX_SCANNED_BYTES = 1 << 18 };

// An access that may be to any of the bytes from `start` up to `end`.
typedef struct {
    Touch touch;
    const Region *region;
    int64_t start, end;
} Scatter;

// False unless the access is at an index from data, in a part that is not its lane's alone.
bool scatter_of(const Machine *machine, const AccessEvent *access, Scatter *found);

bool scatter_must_collide(const Execution *execution, const AccessEvent *access);
