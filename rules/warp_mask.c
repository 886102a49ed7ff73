// A warp call whose mask, or whose source lane, doesn't match the lanes that make it.
#include "rules/support/report.h"

#include <string.h>

static const struct {
    const char *name, *help;
} PROBLEMS[] = {
    [WARP_ABSENT_LANE] =
        {"absent-lane",
         "have every lane make the call, or compute the mask with __ballot_sync before the branch"},
    [WARP_CALLER_OMITTED] =
        {"caller-omitted",
         "have every lane make the call, or compute the mask with __ballot_sync before the branch"},
    [WARP_ABSENT_SOURCE] = {"absent-source",
                            "keep every lane in the call, and give those with no data a neutral value"},
    [WARP_MASKS_DIFFER] = {"masks-differ", "give all the lanes that a mask names that same mask"},
    [WARP_BAD_WIDTH] = {"bad-width", "use a width of 1, 2, 4, 8, 16 or 32, or work out each lane's source"},
};

// A group's methods belong to base classes that the user never sees.
static const char *say_call(Report *report, const IrFunction *function) {
    return g_str_has_prefix(function->name, "cooperative_groups::")
               ? say(report, "the group's %s", strrchr(function->name, ':') + 1)
               : function->name;
}

static Finding *report_problem(Report *report, const Hazard *hazard, const char *call) {
    const WarpHazard *warp = &hazard->warp;
    const SourceRange range = place_range(hazard->place);
    const char *when = say_assumptions(report, hazard->launch->assumptions, hazard->sizes);
    if (warp->problem == WARP_CALLER_OMITTED)
        return report_at(report, SEVERITY_WARNING, range,
                         "lane %u calls %s, but its mask 0x%08x leaves that lane out%s", warp->lane, call,
                         warp->mask, when);
    if (warp->problem == WARP_BAD_WIDTH)
        return report_at(report, SEVERITY_WARNING, range,
                         "the width of %s is %" PRId64 ", which is no power of two up to 32", call,
                         warp->width);
    if (warp->problem == WARP_MASKS_DIFFER)
        return report_at(report, SEVERITY_WARNING, range,
                         "the mask 0x%08x of %s in lane %u names lane %u, which calls with another mask%s",
                         warp->mask, call, warp->lane, warp->source_lane, when);
    if (warp->is_on_data)
        return report_at(report, SEVERITY_WARNING, range,
                         "the mask of %s names every lane, but only those whose data passes a test call it",
                         call);
    if (warp->problem == WARP_ABSENT_LANE)
        return report_at(report, SEVERITY_WARNING, range,
                         "the mask 0x%08x of %s names lane %u, which goes on without calling it%s",
                         warp->mask, call, warp->source_lane, when);
    const char *absence =
        warp->calling >> warp->source_lane & 1 ? "its mask leaves out" : "isn't taking part";
    return report_at(report, SEVERITY_WARNING, range,
                     "%s takes a value from lane %u, which %s, and the value is used%s",
                     say_thread(report, hazard->launch, &hazard->first, true), warp->source_lane,
                     warp->exited >> warp->source_lane & 1 ? "has exited or doesn't exist" : absence, when);
}

void check_warp_mask(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_WARP) {
        const WarpHazard *warp = &hazard->warp;
        const char *call = hazard->place.node->function->name;
        Finding *finding = report_problem(report, hazard, say_call(report, hazard->place.node->function));
        if (warp->branch && warp->branch->range.file)
            finding_relate(finding, warp->branch->range, "the lanes part here");
        if (hazard->use && hazard->use->range.file)
            finding_relate(finding, hazard->use->range, "the value is used here");
        relate_callers(finding, hazard->place);
        relate_launch(report, finding, hazard->launch);
        finding_help(finding, "%s", PROBLEMS[warp->problem].help);
        witness_set_hazard(report, finding, hazard);
        witness_set_text(finding, "call", call);
        witness_set_text(finding, "problem", PROBLEMS[warp->problem].name);
        const struct {
            const char *key;
            int64_t number;
        } fields[] = {{"mask", warp->mask},  {"calling", warp->calling},         {"exited", warp->exited},
                      {"lane", warp->lane},  {"source_lane", warp->source_lane}, {"operand", warp->operand},
                      {"width", warp->width}};
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
            witness_set_number(finding, fields[i].key, fields[i].number);
    }
}
