// Finds the accesses whose address is no multiple of their size.
#pragma once

#include "analyzer/device/execute/execution.h"

// A struct is copied field by field, and only the first of those is at the struct's own address.
typedef struct {
    const IrNode *copy;
    uint32_t fields[2], times[2]; // Of its reads, and of its writes.
} CopyCount;

// Must hear of every access. Fills in the hazard's place, access and buffer if this one is misaligned.
bool access_is_misaligned(CopyCount *count, const Execution *execution, const AccessEvent *access,
                          Hazard *hazard);
