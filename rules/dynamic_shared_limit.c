// A launch asks for more shared memory than the kernel is allowed.
#include "rules/support/report.h"

#include <string.h>

enum { NEWEST_ARCHITECTURE = 121 };

static Finding *report_excess(Report *report, Severity severity, const LaunchFact *launch, const char *limit,
                              int64_t limit_bytes, const char *reason) {
    const int64_t fixed = launch->static_shared_bytes;
    const char *asked = say(report, "%s of dynamic", say_bytes(report, launch->shared_bytes.number));
    Finding *finding = report_at(
        report, severity, launch->place.node->range, "'%s' is launched with %s%s shared memory, but %s",
        launch->kernel->name, asked, fixed ? say(report, " and %" PRId64 " of static", fixed) : "", reason);
    relate_callers(finding, launch->place);
    witness_set(finding, "launch", launch_json(report->facts, launch));
    witness_set_conditions(report, finding, launch->conditions);
    witness_set_number(finding, "static_bytes", fixed);
    witness_set_number(finding, "limit_bytes", limit_bytes);
    witness_set_text(finding, "limit", limit);
    return finding;
}

static bool fits(const LaunchFact *launch, int64_t limit_bytes) {
    return launch->shared_bytes.number <= limit_bytes - launch->static_shared_bytes;
}

// Of the GPUs that the build can run on; 0 if it names none.
static int roomiest_architecture(const AnalysisOptions *options) {
    int roomiest = 0;
    for (size_t i = 0; i < options->architecture_count; i++)
        if (!roomiest || shared_bytes_limit(options->architectures[i]) >= shared_bytes_limit(roomiest))
            roomiest = options->architectures[i];
    for (int newer = options->oldest_ptx; newer && newer <= NEWEST_ARCHITECTURE; newer++)
        if (shared_bytes_limit(newer) > shared_bytes_limit(roomiest)) roomiest = newer;
    return roomiest;
}

// Only a note, since a program that is built for several GPUs may pick its launch at run time.
static void note_refusing_architectures(Report *report, const LaunchFact *launch) {
    const AnalysisOptions *options = &report->facts->options;
    json_auto_t *refusing = json_array();
    const char *reason = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < options->architecture_count; i++) {
        const int architecture = options->architectures[i];
        const int64_t most = shared_bytes_limit(architecture);
        if (fits(launch, most)) continue;
        json_array_append_new(refusing, json_integer(architecture));
        reason = reason ? say(report, "%s, and sm_%d allows %" PRId64, reason, architecture, most)
                        : say(report, "sm_%d allows %" PRId64 " in all", architecture, most);
        least = MIN(least, most);
    }
    if (!reason) return;
    Finding *finding = report_excess(report, SEVERITY_NOTE, launch, "architecture", least, reason);
    finding_help(finding, "%s; check cudaDevAttrMaxSharedMemoryPerBlockOptin before this launch",
                 json_array_size(refusing) < options->architecture_count
                     ? "the build's other targets allow it"
                     : "it runs only on a newer GPU, from the build's PTX");
    witness_set(finding, "architectures", json_incref(refusing));
}

// The launch's own words stay right for other sizes and instantiations; the witness's numbers don't.
static void advise_opt_in(Report *report, Finding *finding, const LaunchFact *launch) {
    const IrNode *node = launch->place.node;
    const char *kernel = node->in_macro ? NULL : say_source(report, node->children[LAUNCH_KERNEL]);
    const char *bytes = node->in_macro ? NULL : say_source(report, node->children[LAUNCH_SHARED]);
    if (!kernel || (launch->kernel->is_instantiation && !strchr(kernel, '<')))
        kernel = launch->kernel->full_name;
    finding_help(finding,
                 "first call cudaFuncSetAttribute(%s, cudaFuncAttributeMaxDynamicSharedMemorySize, %s)",
                 kernel, bytes ? bytes : "bytes");
}

// False if some target allows the launch.
static bool report_refusal(Report *report, const Allowance *allowance) {
    const LaunchFact *launch = allowance->launch;
    const int architecture = roomiest_architecture(&report->facts->options);
    const int64_t most = shared_bytes_limit(architecture), dynamic = launch->shared_bytes.number;
    if (!fits(launch, most)) {
        const char *reason = architecture ? say(report, "sm_%d allows %" PRId64 " in all", architecture, most)
                                          : say(report, "no GPU allows more than %" PRId64 " in all", most);
        finding_help(report_excess(report, SEVERITY_ERROR, launch, "architecture", most, reason),
                     "use smaller tiles, or keep the data in global memory");
    } else if (allowance->has_opt_in && allowance->opt_in.certainty == EXACT &&
               dynamic > allowance->opt_in.number) {
        Finding *finding =
            report_excess(report, SEVERITY_ERROR, launch, "opt-in", allowance->opt_in.number,
                          say(report, "it opts in to only %" PRId64, allowance->opt_in.number));
        finding_relate(finding, allowance->opt_in_call->range, "the limit is set here");
        finding_help(finding, "opt in to as much as the launch asks for, here %s",
                     say_bytes(report, dynamic));
    } else if (!allowance->has_opt_in && !allowance->may_opt_in && !fits(launch, DEFAULT_SHARED_BYTES)) {
        const char *reason = say(report, "more than %d in all needs an opt-in%s", DEFAULT_SHARED_BYTES,
                                 allowance->has_opt_in_elsewhere ? " on each device" : "");
        advise_opt_in(report,
                      report_excess(report, SEVERITY_ERROR, launch, "default", DEFAULT_SHARED_BYTES, reason),
                      launch);
    } else {
        return false;
    }
    return true;
}

// With the checks out of sight, they may bound the shape.
static void report_shape(Report *report, const Allowance *allowance) {
    const LaunchFact *launch = allowance->launch;
    const char *reason = say(report, "more than %d in all needs an opt-in%s", DEFAULT_SHARED_BYTES,
                             say_assumptions(report, launch->assumptions, UINT32_MAX));
    Finding *finding = report_excess(report, allowance->validates ? SEVERITY_WARNING : SEVERITY_NOTE, launch,
                                     "default", DEFAULT_SHARED_BYTES, reason);
    advise_opt_in(report, finding, launch);
    witness_set_assumptions(report, finding, launch->assumptions, UINT32_MAX);
}

void check_dynamic_shared_limit(Report *report) {
    g_autoptr(GPtrArray) allowed = g_ptr_array_new();
    FOR_EACH_FACT(Allowance, allowance, report->facts->allowances) {
        const Amount bytes = allowance->launch->shared_bytes;
        if (allowance->is_for_shape) continue;
        if (bytes.certainty == EXACT && bytes.number > 0 && !report_refusal(report, allowance))
            g_ptr_array_add(allowed, (LaunchFact *)allowance->launch);
    }
    FOR_EACH_FACT(Allowance, allowance, report->facts->allowances) {
        if (allowance->is_for_shape && !allowance->may_opt_in) report_shape(report, allowance);
    }
    // These come last, as the first finding at a place hides the others.
    for (guint i = 0; i < allowed->len; i++) note_refusing_architectures(report, allowed->pdata[i]);
}
