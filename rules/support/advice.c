#include "rules/support/advice.h"

enum { MOST_FOR_A_KERNEL = 3, MOST_NAMED_SIZES = 2 };

void report_advice(Report *report, AdviceKind kind, AdviceWording word) {
    if (!report->facts->kernels.advice) return;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    FOR_EACH_FACT(Advice, advice, report->facts->kernels.advice) {
        if (advice->kind != kind || is_reported(report, report->rule, place_range(advice->place))) continue;
        const void *owner = advice->launch ? (const void *)advice->launch->kernel->pattern : advice->loop;
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, owner));
        g_hash_table_insert(counts, (void *)owner, GUINT_TO_POINTER(count + 1));
        if (count < MOST_FOR_A_KERNEL) word(report, advice);
    }
}

Finding *report_traffic(Report *report, const Advice *advice, const char *message) {
    const TrafficAdvice *traffic = &advice->traffic;
    const WarpRequest *request = &traffic->request;
    // The address has the sizes of its other terms too, and a long list would hide the figure.
    const uint32_t sizes = __builtin_popcount(traffic->sizes) <= MOST_NAMED_SIZES ? traffic->sizes : 0;
    Finding *finding = report_at(report, SEVERITY_NOTE, place_range(advice->place), "%s%s", message,
                                 say_assumptions(report, advice->launch->assumptions, sizes));
    relate_callers(finding, advice->place);
    relate_launch(report, finding, advice->launch);
    json_t *offsets = json_array();
    for (int lane = 0; lane < WARP_LANES; lane++)
        json_array_append_new(offsets, request->lanes >> lane & 1 ? json_integer(request->offsets[lane])
                                                                  : json_null());
    witness_set(finding, "offsets", offsets);
    witness_set(finding, "writes", json_boolean(request->writes));
    witness_set_number(finding, "bytes", request->bytes);
    witness_set_number(finding, "taken", traffic->cost.taken);
    witness_set_number(finding, "needed", traffic->cost.needed);
    return finding;
}

int advised_architecture(const Facts *facts) {
    return facts->options.architecture_count ? facts->options.architectures[0] : USUAL_ARCHITECTURE;
}

bool launch_occupancy(const Facts *facts, const LaunchFact *launch, Occupancy *occupancy) {
    const int64_t threads = amounts_product(launch->block);
    const int64_t dynamic = launch->shared_bytes.number;
    if (!amounts_are_exact(launch->block) || launch->shared_bytes.certainty != EXACT || threads < 1 ||
        threads > MAX_BLOCK_THREADS || dynamic < 0 || dynamic > INT32_MAX)
        return false;
    *occupancy = occupancy_of(advised_architecture(facts), threads, launch->static_shared_bytes + dynamic);
    return occupancy->blocks > 0;
}
