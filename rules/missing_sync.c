// The host touches memory that the GPU may still be working on.
#include "rules/support/report.h"

void check_missing_sync(Report *report) {
    FOR_EACH_FACT(Clash, clash, report->facts->clashes) {
        const BufferUse *pending = &clash->earlier;
        const BufferUse *host = &clash->later;
        const SourceRange issued = place_range(pending->actor.place);
        if ((host->actor.kind != ACTOR_HOST && host->actor.kind != ACTOR_CALL) ||
            is_reported(report, report->rule, issued))
            continue;
        const bool releases = host->actor.model && host->actor.model->effect == CALL_RELEASE;
        const char *deed = host->writes ? "writes" : "reads";
        Finding *finding = report_at(
            report, SEVERITY_WARNING, place_range(host->actor.place), "%s %s %s while %s may still be %s it",
            say_actor(report, &host->actor), releases ? "releases" : deed, say_buffer(report, &host->buffer),
            say_actor(report, &pending->actor), pending->writes ? "writing" : "reading");
        finding_relate(finding, issued, "the work is put on %s here, and nothing waits for it",
                       say_stream(report, &pending->actor));
        relate_graph_launch(finding, &pending->actor);
        relate_callers(finding, host->actor.place);
        finding_help(finding, "%swait first, with %s",
                     releases ? "it doesn't wait for memory from a pool: use cudaFreeAsync, or " : "",
                     pending->actor.stream <= STREAM_PER_THREAD ? "cudaDeviceSynchronize()"
                                                                : "cudaStreamSynchronize on that stream");
        witness_set_text(finding, "memory", memory_space_name(host->buffer.space));
        witness_set(finding, "pending", operation_json(pending));
        if (releases) witness_set(finding, "host_releases", json_true());
        witness_set(finding, "host_writes", json_boolean(host->writes));
        witness_set_amount(finding, "offset", host->offset);
        witness_set_amount(finding, "bytes", host->bytes);
    }
}
