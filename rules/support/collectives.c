// A collective of CUB's that is given the wrong threads or the wrong storage.
#include "rules/support/families.h"

static Finding *report_problem(Report *report, const Hazard *hazard, const char *call) {
    const CollectiveHazard *collective = &hazard->collective;
    const SourceRange range = place_range(hazard->place);
    const char *storage = say_buffer(report, &hazard->buffer);
    Finding *finding = NULL;
    if (collective->problem == COLLECTIVE_OWN_STORAGE) {
        finding =
            report_at(report, SEVERITY_WARNING, range,
                      "%s reads what other threads leave in %s, but each thread has its own", call, storage);
        finding_help(finding,
                     "declare the storage __shared__, and refer to it by reference and not by a copy");
        return finding;
    }
    if (collective->problem == COLLECTIVE_TOO_MANY)
        finding =
            report_at(report, SEVERITY_WARNING, range, "%s has room in %s for %u threads, but %u call it",
                      call, storage, collective->threads, collective->present);
    else
        finding = report_at(report, SEVERITY_WARNING, range,
                            "%s reads the values of %u threads from %s, but only %u are written%s", call,
                            collective->threads, storage, collective->present,
                            say_assumptions(report, hazard->launch->assumptions, hazard->sizes));
    finding_help(finding, collective->branch
                              ? "keep every thread in the call, and give those with no data a neutral value"
                              : "launch the block that the collective's template arguments name");
    return finding;
}

void report_collectives(Report *report, bool overruns) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_COLLECTIVE) {
        const CollectiveHazard *collective = &hazard->collective;
        if ((collective->problem == COLLECTIVE_TOO_MANY) != overruns) continue;
        const char *call = hazard->place.node->function->name;
        Finding *finding = report_problem(report, hazard, call);
        if (collective->branch && collective->branch->range.file)
            finding_relate(finding, collective->branch->range, "the other threads leave here");
        relate_origin(report, finding, &hazard->buffer);
        relate_callers(finding, hazard->place);
        relate_launch(report, finding, hazard->launch);
        witness_set_hazard(report, finding, hazard);
        witness_set_text(finding, "call", call);
        witness_set(finding, "access", access_json(&hazard->first, &hazard->buffer));
        witness_set_text(finding, "memory", memory_space_name(hazard->buffer.space));
        witness_set_number(finding, "allocated_bytes", hazard->needed_bytes);
    }
}
