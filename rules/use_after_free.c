// CUDA memory, a stream or an event is used or released after its release.
#include "rules/support/report.h"

#include <string.h>

static bool concerns_cuda(const BufferUse *use) {
    const Buffer *buffer = &use->buffer;
    // A pointer that is only passed to a kernel may never be followed.
    if (use->actor.kind == ACTOR_KERNEL && !use->is_dereferenced &&
        buffer->provenance.family != FAMILY_HANDLE)
        return false;
    return buffer->provenance.family >= FAMILY_DEVICE || buffer->space == SPACE_DEVICE;
}

static const char *resource_of(const Buffer *buffer) {
    const char *releaser = buffer->provenance.releaser;
    if (buffer->provenance.family != FAMILY_HANDLE) return "memory";
    if (strstr(releaser, "Graph")) return "graph";
    if (buffer->space == SPACE_EVENT || strstr(releaser, "Event")) return "event";
    return buffer->space == SPACE_STREAM || strstr(releaser, "Stream") ? "stream" : "handle";
}

void check_use_after_free(Report *report) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        const Buffer *buffer = &use->buffer;
        const Provenance *provenance = &buffer->provenance;
        const SourceRange released = place_range(provenance->released);
        if (!provenance->released.node || !concerns_cuda(use)) continue;
        const bool is_release = use->actor.kind == ACTOR_RELEASE;
        // Later uses have the same cause.
        if (!is_release && is_reported(report, report->rule, released)) continue;
        const char *releaser =
            provenance->released.node->is_implicit ? "its destructor" : provenance->releaser;
        Finding *finding = is_release
                               ? report_at(report, SEVERITY_ERROR, place_range(use->actor.place),
                                           "%s is released a second time", say_buffer(report, buffer))
                               : report_at(report, SEVERITY_ERROR, place_range(use->actor.place),
                                           "%s uses %s after %s released it", say_actor(report, &use->actor),
                                           say_buffer(report, buffer), releaser);
        finding_relate(finding, released, "it is %sreleased here", is_release ? "first " : "");
        if (use->is_dereferenced && use->actor.launch)
            finding_relate(finding, place_range(use->access.place), "the kernel %s it here",
                           say_verb(use->access.kind));
        relate_graph_launch(finding, &use->actor);
        relate_callers(finding, use->actor.place);
        relate_callers(finding, provenance->released);
        finding_help(finding, is_release ? "give it one owner, or set it to null after the first release"
                                         : "release it after its last use");
        witness_set_text(finding, "resource", resource_of(buffer));
        witness_set_text(finding, "allocator", provenance->allocator);
        witness_set_text(finding, "releaser", provenance->releaser);
        witness_set_text(finding, "use", is_release ? "release" : actor_call_name(&use->actor));
        witness_set_amount(finding, "bytes", buffer->size);
    }
}
