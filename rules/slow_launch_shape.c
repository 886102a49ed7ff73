// A block that is no whole number of warps, or a launch that leaves most of the GPU idle.
#include "rules/support/advice.h"

// A tuned matrix product runs at a quarter or an eighth on purpose, for the sake of its registers.
enum { LEAST_PERCENT = 12, MANY_BLOCKS = 8, H100_MULTIPROCESSORS = 132 };

static Finding *report_launch(Report *report, const LaunchFact *launch, const char *problem,
                              const char *message) {
    Finding *finding = report_at(report, SEVERITY_NOTE, place_range(launch->place), "%s", message);
    witness_set_text(finding, "problem", problem);
    witness_set_number(finding, "threads", amounts_product(launch->block));
    witness_set_number(finding, "blocks", amounts_product(launch->grid));
    witness_set_number(finding, "shared_bytes", launch->static_shared_bytes + launch->shared_bytes.number);
    return finding;
}

static void word_few_blocks(Report *report, const Advice *advice) {
    const int64_t blocks = amounts_product(advice->launch->grid);
    Finding *finding = report_launch(
        report, advice->launch, "few-blocks",
        say(report,
            "'%s' runs on %" PRId64 " of an H100's %d multiprocessors, while each thread makes about %" PRId64
            " rounds",
            advice->launch->kernel->name, blocks, H100_MULTIPROCESSORS, advice->rounds));
    finding_help(finding, "share the rounds out among more blocks");
}

static void check_block(Report *report, const LaunchFact *launch, Occupancy occupancy) {
    const int64_t threads = amounts_product(launch->block);
    const int64_t lanes = (threads + WARP_LANES - 1) / WARP_LANES * WARP_LANES;
    if (threads < lanes) {
        Finding *finding = report_launch(
            report, launch, "partial-warp",
            say(report, "a block of %" PRId64 " thread%s leaves %" PRId64 " of its %" PRId64 " lanes idle",
                threads, threads == 1 ? "" : "s", lanes - threads, lanes));
        finding_help(finding, "use a multiple of %d threads, such as %" PRId64, WARP_LANES, MAX(lanes, 128));
    } else if (occupancy.percent < LEAST_PERCENT && occupancy.limit == LIMITED_BY_SHARED) {
        Finding *finding =
            report_launch(report, launch, "shared-memory",
                          say(report,
                              "with %s of shared memory for %" PRId64 " threads, sm_%d holds only %" PRId64
                              "%% of the warps that it could",
                              say_bytes(report, launch->static_shared_bytes + launch->shared_bytes.number),
                              threads, advised_architecture(report->facts), occupancy.percent));
        finding_help(finding, "give the block more threads, or less shared memory");
    }
}

void check_slow_launch_shape(Report *report) {
    if (!report->facts->kernels.advice) return;
    report_advice(report, ADVICE_FEW_BLOCKS, word_few_blocks);
    const GPtrArray *launches = report->facts->kernels.launches;
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *launch = launches->pdata[i];
        Occupancy occupancy;
        if (launch->place.node && amounts_product(launch->grid) >= MANY_BLOCKS && !launch->conditions.count &&
            launch_occupancy(report->facts, launch, &occupancy) &&
            !is_reported(report, report->rule, place_range(launch->place)))
            check_block(report, launch, occupancy);
    }
}
