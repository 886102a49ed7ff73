// A kernel, or a library's routine, dereferences pageable host memory.
#include "rules/support/report.h"

void check_host_pointer_in_kernel(Report *report) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        const Buffer *buffer = &use->buffer;
        if (!use->is_dereferenced || buffer->space != SPACE_PAGEABLE || buffer->provenance.is_lent) continue;
        const char *name = buffer->provenance.name ? buffer->provenance.name : use->access.name;
        Finding *finding =
            report_at(report, SEVERITY_WARNING, place_range(use->actor.place),
                      "'%s' %s %s, which is pageable host memory", use->actor.call,
                      say_verb(use->access.kind), name ? say(report, "'%s'", name) : "a buffer");
        if (use->actor.launch)
            finding_relate(finding, place_range(use->access.place), "the kernel %s it here",
                           say_verb(use->access.kind));
        relate_origin(report, finding, buffer);
        relate_callers(finding, use->actor.place);
        finding_help(finding, "copy it to a buffer from cudaMalloc, or allocate it with cudaMallocManaged; "
                              "only systems with HMM or ATS allow this");
        if (use->actor.launch) witness_set(finding, "launch", launch_json(report->facts, use->actor.launch));
        witness_set(finding, "access", access_json(&use->access, buffer));
        witness_set_text(finding, "memory", memory_space_name(buffer->space));
        witness_set_amount(finding, "allocated_bytes", buffer->size);
    }
}
