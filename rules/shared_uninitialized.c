// A value is read from shared memory that no thread wrote, and is used.
#include "rules/support/families.h"

void check_shared_uninitialized(Report *report) {
    report_collectives(report, false);
    FOR_EACH_HAZARD(report, hazard, HAZARD_UNINITIALIZED) {
        const Access *access = &hazard->first;
        Finding *finding = report_at(report, SEVERITY_WARNING, place_range(access->place),
                                     "%s %s %s, which no thread has written%s",
                                     say_thread(report, hazard->launch, access, access->block[0] > 0),
                                     say_verb(access->kind), say_element(report, access, &hazard->buffer),
                                     say_assumptions(report, hazard->launch->assumptions, hazard->sizes));
        relate_origin(report, finding, &hazard->buffer);
        if (hazard->use && hazard->use->range.file)
            finding_relate(finding, hazard->use->range, "the value is used here");
        relate_callers(finding, access->place);
        relate_launch(report, finding, hazard->launch);
        finding_help(finding, "shared memory starts with arbitrary contents: write every element that is "
                              "read, then __syncthreads()");
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "access", access_json(access, &hazard->buffer));
        witness_set_amount(finding, "allocated_bytes", hazard->buffer.size);
    }
}
