#include "analyzer/cuda/traffic.h"

#include <glib.h>

static bool takes_part(uint32_t lanes, int lane) {
    return lanes >> lane & 1;
}

// Puts in `units` each distinct one of `unit_bytes` that these lanes start in, and returns their number.
static int distinct_units(const WarpRequest *request, uint32_t lanes, int64_t unit_bytes,
                          uint64_t units[WARP_LANES]) {
    int count = 0;
    for (int lane = 0; lane < WARP_LANES; lane++) {
        if (!takes_part(lanes, lane)) continue;
        units[count] = (uint64_t)request->offsets[lane] / (uint64_t)unit_bytes;
        int first = 0;
        while (units[first] != units[count]) first++;
        count += first == count;
    }
    return count;
}

RequestCost request_sectors(const WarpRequest *request) {
    uint64_t units[WARP_LANES];
    const int64_t bytes = distinct_units(request, request->lanes, request->bytes, units) * request->bytes;
    return (RequestCost){distinct_units(request, request->lanes, SECTOR_BYTES, units),
                         (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES};
}

static bool lanes_pair_up(const WarpRequest *request, int distance) {
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (takes_part(request->lanes, lane) && takes_part(request->lanes, lane ^ distance) &&
            request->offsets[lane] != request->offsets[lane ^ distance])
            return false;
    return true;
}

// A pass moves 128 bytes, so a wide access goes by half or quarter warps. A load whose lanes read in pairs
// fits twice the lanes.
static int lanes_in_phase(const WarpRequest *request) {
    if (request->bytes <= BANK_BYTES) return WARP_LANES;
    const bool is_paired = !request->writes && (lanes_pair_up(request, 1) || lanes_pair_up(request, 2));
    return (int)((int64_t)BANKS * BANK_BYTES / request->bytes) * (is_paired ? 2 : 1);
}

RequestCost request_passes(const WarpRequest *request) {
    const int64_t unit_bytes = MAX(request->bytes, BANK_BYTES);
    const uint64_t columns = (uint64_t)((int64_t)BANKS * BANK_BYTES / unit_bytes);
    const int width = lanes_in_phase(request);
    RequestCost cost = {0};
    for (int first = 0; first < WARP_LANES; first += width) {
        uint64_t units[WARP_LANES];
        const int count = distinct_units(
            request, request->lanes & UINT32_MAX >> (WARP_LANES - width) << first, unit_bytes, units);
        int in_column[BANKS] = {0};
        int deepest = 0;
        for (int i = 0; i < count; i++) {
            in_column[units[i] % columns]++;
            deepest = MAX(deepest, in_column[units[i] % columns]);
        }
        cost.taken += deepest;
        cost.needed += count > 0;
    }
    return cost;
}
