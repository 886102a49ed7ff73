// Two `extern __shared__` arrays are used as if they were separate.
#include "rules/support/report.h"

void check_dynamic_shared_alias(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_ALIAS) {
        const char *lost = hazard->buffer.provenance.name;
        const char *other = hazard->other.provenance.name;
        Finding *finding =
            report_at(report, SEVERITY_ERROR, place_range(hazard->second.place),
                      "writing %s overwrites %s: every extern __shared__ array starts at the same address",
                      say_element(report, &hazard->second, &hazard->other),
                      say_element(report, &hazard->first, &hazard->buffer));
        finding_relate(finding, place_range(hazard->first.place),
                       "'%s' is read here, and holds what was written to '%s'", lost, other);
        relate_origin(report, finding, &hazard->buffer);
        relate_origin(report, finding, &hazard->other);
        finding_help(finding, "declare one array, and make '%s' a pointer into it after the end of '%s'",
                     other, lost);
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "first", access_json(&hazard->first, &hazard->buffer));
        witness_set(finding, "second", access_json(&hazard->second, &hazard->other));
    }
}
