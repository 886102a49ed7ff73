// A call invalidates a stream capture, or a graph copies a host buffer that is gone.
#include "rules/support/report.h"

typedef struct {
    const char *name, *deed, *help;
} Wording;

static const Wording WORDINGS[] = {
    [CAPTURE_STREAM_WAIT] =
        {"stream-wait", "waits for a stream that is being captured, or asks about it",
         "captured work doesn't run yet: wait after cudaGraphLaunch, and copy with cudaMemcpyAsync"},
    [CAPTURE_EVENT_WAIT] = {"event-wait",
                            "waits for an event that was recorded in a capture, or asks about it",
                            "order the streams with cudaStreamWaitEvent, and wait after cudaGraphLaunch"},
    [CAPTURE_DEVICE_WAIT] = {"device-wait", "waits for the device while one of its streams is being captured",
                             "captured work doesn't run yet: wait after cudaGraphLaunch"},
    [CAPTURE_OTHER_WAIT] = {"other-wait",
                            "waits for other work, or asks about it, while a stream is being captured",
                            "move it out of the capture, or capture with cudaStreamCaptureModeRelaxed"},
    [CAPTURE_LEGACY_STREAM] =
        {"legacy-stream", "uses the default stream while a blocking stream is being captured",
         "put it on the captured stream, in its asynchronous form, or move it out of the capture"},
    [CAPTURE_ALLOCATION] =
        {"allocation", "allocates or releases memory while a stream is being captured",
         "move it out of the capture, or use cudaMallocAsync and cudaFreeAsync on the captured stream"},
    [CAPTURE_CALLBACK] = {"callback", "can't be captured", "use cudaLaunchHostFunc"},
    [CAPTURE_OUTSIDE_EVENT] =
        {"outside-event", "makes a captured stream wait for work outside its capture",
         "make the stream wait before its capture begins, or pass cudaEventWaitExternal"},
    [CAPTURE_UNJOINED] = {"unjoined", "ends a capture that has work on a stream which was never joined back",
                          "record an event on that stream, and make the first stream wait for it"},
    [CAPTURE_OF_LEGACY_STREAM] = {"legacy-origin",
                                  "is given the legacy default stream, which can't be captured",
                                  "create a stream, and put the work on it"},
    [CAPTURE_DEAD_BUFFER] = {"dead-buffer", NULL,
                             "a graph keeps the address and not the data: let the buffer live until its last "
                             "launch has finished"},
};

static Finding *report_dead_buffer(Report *report, const CaptureFault *fault) {
    const Provenance *provenance = &fault->buffer.provenance;
    Finding *finding = report_at(report, SEVERITY_ERROR, place_range(fault->actor.place),
                                 "%s uses %s each time its graph runs, and by then that %s",
                                 fault->actor.call, say_buffer(report, &fault->buffer),
                                 provenance->released.node ? "has been released" : "is out of scope");
    relate_origin(report, finding, &fault->buffer);
    if (provenance->released.node)
        finding_relate(finding, place_range(provenance->released), "it is released here");
    relate_graph_launch(finding, &fault->actor);
    return finding;
}

static Finding *report_invalidation(Report *report, const CaptureFault *fault) {
    Finding *finding =
        report_at(report, SEVERITY_ERROR, place_range(fault->actor.place), "%s %s, so the capture fails",
                  fault->actor.call ? fault->actor.call : "this launch", WORDINGS[fault->kind].deed);
    if (fault->kind != CAPTURE_OF_LEGACY_STREAM)
        finding_relate(finding, place_range(fault->began), "the capture begins here");
    if (fault->work.node) finding_relate(finding, place_range(fault->work), "nothing waits for this work");
    return finding;
}

void check_capture_unsafe_call(Report *report) {
    FOR_EACH_FACT(CaptureFault, fault, report->facts->capture_faults) {
        Finding *finding = fault->kind == CAPTURE_DEAD_BUFFER ? report_dead_buffer(report, fault)
                                                              : report_invalidation(report, fault);
        relate_callers(finding, fault->actor.place);
        finding_help(finding, "%s", WORDINGS[fault->kind].help);
        witness_set_text(finding, "problem", WORDINGS[fault->kind].name);
        witness_set_text(finding, "call", actor_call_name(&fault->actor));
        if (fault->began.node) witness_set_text(finding, "stream", stream_kind_name(fault->stream));
    }
}
