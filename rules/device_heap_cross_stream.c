// A block of the device heap reaches a kernel on another stream.
#include "rules/support/report.h"

static void report_handover(Report *report, const Handover *handover) {
    static const char *const ORDERINGS[] = {"none", "event", "host-wait", "legacy-stream", "child-launch"};
    static const char *const ROUTES[] = {"argument", "memory", "device-variable"};
    const Actor *consumer = &handover->consumer.actor;
    const Buffer *block = &handover->consumer.buffer;
    const bool is_ordered = handover->ordering != ORDER_NONE;
    const char *origin = say_other_stream(report, &handover->producer, consumer);
    if (consumer->stream == STREAM_PER_THREAD && handover->producer.stream == STREAM_PER_THREAD)
        origin = "that of another thread";
    if (handover->ordering == ORDER_CHILD_LAUNCH) origin = "its own";
    Finding *finding = report_at(
        report, is_ordered ? SEVERITY_WARNING : SEVERITY_ERROR, place_range(consumer->place),
        "'%s' on %s uses memory that '%s' allocated with device '%s' on %s, %s", consumer->call,
        say_stream(report, consumer), handover->producer.call, block->provenance.allocator, origin,
        is_ordered ? "which is legal, as the two are ordered, but fragile" : "and nothing orders the two");
    relate_origin(report, finding, block);
    if (handover->producer.place.node)
        finding_relate(finding, place_range(handover->producer.place), "'%s' is launched here",
                       handover->producer.call);
    if (handover->consumer.is_dereferenced)
        finding_relate(finding, place_range(handover->consumer.access.place), "'%s' uses it here",
                       consumer->call);
    if (handover->graph_launch)
        finding_relate(finding, handover->graph_launch->range, "the graph that holds '%s' is launched here",
                       consumer->call);
    relate_callers(finding, consumer->place);
    finding_help(finding, is_ordered
                              ? "launch both kernels on one stream, or allocate the buffer with cudaMalloc"
                              : "launch both kernels on one stream, or order them with cudaEventRecord and "
                                "cudaStreamWaitEvent");
    if (handover->producer.launch && consumer->launch) {
        witness_set(finding, "launch", launch_json(report->facts, handover->producer.launch));
        witness_set(finding, "consumer", launch_json(report->facts, consumer->launch));
    }
    witness_set_text(finding, "allocator", block->provenance.allocator);
    witness_set_element(finding,
                        block->provenance.element ? block->provenance.element : handover->consumer.type);
    witness_set_amount(finding, "bytes", block->size);
    witness_set_text(finding, "producer_stream", stream_kind_name(handover->producer.stream));
    witness_set_text(finding, "consumer_stream", stream_kind_name(consumer->stream));
    witness_set_text(finding, "ordering", ORDERINGS[handover->ordering]);
    witness_set_text(finding, "route", ROUTES[handover->route]);
}

// No stream of the device's is ordered with another unasked.
static Actor child_actor(const LaunchFact *launch, ChildStream stream) {
    return (Actor){.kind = ACTOR_KERNEL,
                   .place = launch->place,
                   .call = launch->kernel->name,
                   .stream = stream == CHILD_ON_DEFAULT ? STREAM_LEGACY : STREAM_NON_BLOCKING,
                   .stream_argument = launch->place.node->children[LAUNCH_STREAM]};
}

static Handover handover_to_child(const Hazard *hazard) {
    const ChildHandover *child = &hazard->handover;
    Handover handover = {.producer = {.kind = ACTOR_KERNEL,
                                      .place = hazard->launch->place,
                                      .call = hazard->launch->kernel->name,
                                      .stream = STREAM_BLOCKING},
                         .consumer = {.actor = child_actor(child->consumer, child->consumer_stream),
                                      .buffer = hazard->buffer,
                                      .is_dereferenced = hazard->first.place.node != NULL,
                                      .access = hazard->first},
                         .ordering = ORDER_CHILD_LAUNCH,
                         .route = child->is_argument ? ROUTE_ARGUMENT : ROUTE_MEMORY};
    if (!child->sibling) return handover;
    handover.producer = child_actor(child->sibling, child->sibling_stream);
    handover.ordering = child->is_ordered ? ORDER_EVENT : ORDER_NONE;
    return handover;
}

void check_device_heap_cross_stream(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_HEAP_TO_CHILD) {
        const Handover handover = handover_to_child(hazard);
        report_handover(report, &handover);
    }
    FOR_EACH_FACT(Handover, handover, report->facts->handovers)
    if (handover->ordering == ORDER_NONE) report_handover(report, handover);
    FOR_EACH_FACT(Handover, handover, report->facts->handovers)
    if (handover->ordering != ORDER_NONE) report_handover(report, handover);
}
