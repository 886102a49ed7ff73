// The model of sectors, passes and occupancy gives what a GPU and the toolkit give.
#include "analyzer/cuda/occupancy.h"
#include "analyzer/cuda/traffic.h"
#include "tests/unit/unit.h"

static void check(WarpRequest request, int64_t sectors, int64_t load_passes, int64_t store_passes) {
    assert_int_equal(request_sectors(&request).taken, sectors);
    assert_int_equal(request_passes(&request).taken, load_passes);
    request.writes = true;
    assert_int_equal(request_passes(&request).taken, store_passes);
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size): one step for each row.
TEST(costs_agree_with_the_counters) {
    WarpRequest request;
#define PATTERN(width, offset, takes_part, sectors, load_passes, store_passes)                               \
    request = (WarpRequest){.bytes = (width)};                                                               \
    for (int64_t lane = 0; lane < WARP_LANES; lane++) {                                                      \
        request.offsets[lane] = (offset);                                                                    \
        request.lanes |= (uint32_t)(takes_part) << lane;                                                     \
    }                                                                                                        \
    check(request, sectors, load_passes, store_passes);
#include "tests/confirm/warp_patterns.def"
#undef PATTERN
}

TEST(occupancy_names_its_limit) {
    assert_int_equal(occupancy_of(90, 256, 0).percent, 100);
    assert_int_equal(occupancy_of(90, 32, 0).percent, 50);
    assert_int_equal(occupancy_of(90, 32, 0).limit, LIMITED_BY_BLOCKS);
    assert_int_equal(occupancy_of(90, 128, 49152).blocks, 4);
    assert_int_equal(occupancy_of(90, 128, 49152).limit, LIMITED_BY_SHARED);
    assert_int_equal(occupancy_of(86, 1024, 0).percent, 66);
    assert_int_equal(occupancy_of(75, 256, 32768).blocks, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(costs_agree_with_the_counters),
                                       cmocka_unit_test(occupancy_names_its_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
