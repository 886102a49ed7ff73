// A launch asks for more shared memory than the kernel is allowed.
#include "rules/support/report.h"

static Finding *report_excess(Report *report, const LaunchFact *launch, const char *limit,
                              int64_t limit_bytes, const char *reason) {
    const int64_t fixed = launch->static_shared_bytes;
    const char *asked = say(report, "%s of dynamic", say_bytes(report, launch->shared_bytes.number));
    Finding *finding = report_at(
        report, SEVERITY_ERROR, launch->place.node->range, "'%s' is launched with %s%s shared memory, but %s",
        launch->kernel->name, asked, fixed ? say(report, " and %" PRId64 " of static", fixed) : "", reason);
    relate_callers(finding, launch->place);
    witness_set(finding, "launch", launch_json(report->facts, launch));
    witness_set_number(finding, "static_bytes", fixed);
    witness_set_number(finding, "limit_bytes", limit_bytes);
    witness_set_text(finding, "limit", limit);
    return finding;
}

void check_dynamic_shared_limit(Report *report) {
    const int architecture = report->facts->options.architecture;
    const int64_t most = shared_bytes_limit(architecture);
    FOR_EACH_FACT(Allowance, allowance, report->facts->allowances) {
        const LaunchFact *launch = allowance->launch;
        const int64_t dynamic = launch->shared_bytes.number;
        if (launch->shared_bytes.certainty != EXACT || dynamic <= 0) continue;
        if (dynamic > most - launch->static_shared_bytes) {
            const char *reason = architecture
                                     ? say(report, "sm_%d allows %" PRId64 " in all", architecture, most)
                                     : say(report, "no GPU allows more than %" PRId64 " in all", most);
            finding_help(report_excess(report, launch, "architecture", most, reason),
                         "use smaller tiles, or keep the data in global memory");
        } else if (allowance->has_opt_in && allowance->opt_in.certainty == EXACT &&
                   dynamic > allowance->opt_in.number) {
            Finding *finding =
                report_excess(report, launch, "opt-in", allowance->opt_in.number,
                              say(report, "it opts in to only %" PRId64, allowance->opt_in.number));
            finding_relate(finding, allowance->opt_in_call->range, "the limit is set here");
            finding_help(finding, "opt in to at least %s", say_bytes(report, dynamic));
        } else if (!allowance->has_opt_in && !allowance->may_opt_in &&
                   dynamic > DEFAULT_SHARED_BYTES - launch->static_shared_bytes) {
            Finding *finding =
                report_excess(report, launch, "default", DEFAULT_SHARED_BYTES,
                              say(report, "more than %d in all needs an opt-in", DEFAULT_SHARED_BYTES));
            finding_help(
                finding,
                "first call cudaFuncSetAttribute(%s, cudaFuncAttributeMaxDynamicSharedMemorySize, %" PRId64
                ")",
                launch->kernel->full_name, dynamic);
        }
    }
}
