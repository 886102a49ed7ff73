// One element of a row in global memory is picked by data, while the block's threads overwrite the whole row.
#pragma once

#include "analyzer/device/check/order.h"

typedef struct {
    Touch touch;
    int64_t start; // The offset of the row.
} RowUse;

// Of one buffer, the latest of each.
typedef struct {
    RowUse pick, sweep;
    uint16_t last_sweeper; // The sweep's last lane.
} Row;

// Notes the access, and tells whether it and the row's other use are of two threads that nothing orders.
bool row_meets(Row *row, const Order *order, const AccessEvent *access, Touch *earlier, Touch *later);
