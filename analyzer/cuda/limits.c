#include "analyzer/cuda/limits.h"

#include <stddef.h>

// The largest sizes in cuda_occupancy.h, less the 1 KiB that the driver keeps for each block from sm_80 on.
int64_t shared_bytes_limit(int architecture) {
    static const struct {
        int from;
        int64_t kibibytes;
    } LIMITS[] = {{120, 99}, {90, 227}, {88, 99}, {87, 163}, {86, 99},
                  {80, 163}, {75, 64},  {70, 96}, {1, 48},   {0, 227}};
    size_t row = 0;
    while (LIMITS[row].from > architecture && LIMITS[row].from > 0) row++;
    return LIMITS[row].kibibytes * 1024;
}
