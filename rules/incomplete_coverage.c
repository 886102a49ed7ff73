// A grid that is too small for the fresh buffer that it fills, whose unwritten part is then used.
#include "rules/support/fixes.h"
#include "rules/support/report.h"

#include <string.h>

static bool has_nearer_cause(const Report *report, const Hazard *hazard) {
    static const RuleId CAUSES[] = {RULE_launch_config, RULE_allocation_too_small, RULE_out_of_bounds,
                                    RULE_incomplete_coverage};
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++)
        if (is_reported(report, CAUSES[i], place_range(hazard->launch->place))) return true;
    return false;
}

static const char *say_fate(const char *reader) {
    if (strcmp(reader, "return") == 0) return "returned";
    return strcmp(reader, "host") == 0 || strcmp(reader, "kernel") == 0 ? "read" : "copied";
}

void check_incomplete_coverage(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_SHORTFALL) {
        if (has_nearer_cause(report, hazard)) continue;
        const LaunchFact *launch = hazard->launch;
        const Access *store = &hazard->first;
        const char axis[] = {(char)('x' + hazard->shortfall.axis), '\0'};
        const char *fate = say_fate(hazard->shortfall.reader);
        Finding *finding =
            report_at(report, SEVERITY_WARNING, place_range(launch->place),
                      "a grid of %s leaves %s unwritten, and it is then %s%s",
                      say_shape(report, launch->grid), say_element(report, store, &hazard->buffer), fate,
                      say_assumptions(report, launch->assumptions, hazard->sizes));
        finding_relate(finding, place_range(store->place),
                       "a block with blockIdx.%s = %" PRId64 " would write it here", axis,
                       store->block[hazard->shortfall.axis]);
        if (hazard->use && hazard->use->range.file)
            finding_relate(finding, hazard->use->range, "it is %s here", fate);
        relate_origin(report, finding, &hazard->buffer);
        relate_callers(finding, launch->place);
        finding_help(
            finding,
            "give the grid enough blocks along %s, as in (n + block - 1) / block with a guard in the "
            "kernel, or let the kernel stride over the grid",
            axis);
        fix_floored_grid(report, finding, hazard);
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "access", access_json(store, &hazard->buffer));
        witness_set_number(finding, "buffer", hazard->buffer.id);
        witness_set_amount(finding, "offset", store->offset);
        witness_set_number(finding, "bytes", store->bytes);
        int64_t covering[] = {launch->grid[0].number, launch->grid[1].number, launch->grid[2].number};
        covering[hazard->shortfall.axis]++;
        witness_set(finding, "covering_grid", triple_json(covering));
        witness_set_text(finding, "axis", axis);
        witness_set_text(finding, "reader", hazard->shortfall.reader);
        witness_set_amount(finding, "allocated_bytes", hazard->buffer.size);
    }
}
