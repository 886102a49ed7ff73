// Two operations on streams that nothing orders touch the same bytes, and one writes.
#include "rules/support/report.h"

static bool is_on_gpu(const BufferUse *use) {
    return use->actor.kind != ACTOR_HOST && use->actor.kind != ACTOR_CALL;
}

// One missing event leaves every later user of the buffer unordered.
static bool repeats_a_cause(const Report *report, const Clash *clash) {
    FOR_EACH_FACT(Clash, other, report->facts->clashes) {
        if (other == clash) break;
        if (is_on_gpu(&other->later) && other->earlier.actor.place.node == clash->earlier.actor.place.node &&
            (!clash->earlier.actor.graph.launch ||
             other->earlier.actor.place.callers[0] == clash->earlier.actor.place.callers[0]) &&
            other->earlier.buffer.id == clash->earlier.buffer.id)
            return true;
    }
    return false;
}

static const char *say_action(const BufferUse *use, bool is_ongoing) {
    if (use->actor.kind == ACTOR_ALLOCATION) return is_ongoing ? "allocating" : "allocates";
    if (use->actor.kind == ACTOR_RELEASE) return is_ongoing ? "releasing" : "releases";
    if (use->writes) return is_ongoing ? "writing" : "writes";
    return is_ongoing ? "reading" : "reads";
}

static Finding *report_streams(Report *report, const BufferUse *first, const BufferUse *second) {
    Finding *finding =
        report_at(report, SEVERITY_WARNING, place_range(second->actor.place),
                  "%s on %s %s %s while %s on %s may still be %s it", say_actor(report, &second->actor),
                  say_stream(report, &second->actor), say_action(second, false),
                  say_buffer(report, &second->buffer), say_actor(report, &first->actor),
                  say_other_stream(report, &first->actor, &second->actor), say_action(first, true));
    finding_help(finding,
                 "put both on one stream, or order them with cudaEventRecord and cudaStreamWaitEvent");
    return finding;
}

static Finding *report_nodes(Report *report, const BufferUse *first, const BufferUse *second) {
    Finding *finding = report_at(report, SEVERITY_WARNING, place_range(second->actor.place),
                                 "%s %s %s while %s, on another branch of the graph, may still be %s it",
                                 say_actor(report, &second->actor), say_action(second, false),
                                 say_buffer(report, &second->buffer), say_actor(report, &first->actor),
                                 say_action(first, true));
    finding_help(finding,
                 "make one node depend on the other; in a capture, order the two streams with an event");
    return finding;
}

void check_stream_race(Report *report) {
    FOR_EACH_FACT(Clash, clash, report->facts->clashes) {
        const BufferUse *first = &clash->earlier;
        const BufferUse *second = &clash->later;
        if (!is_on_gpu(second) || repeats_a_cause(report, clash)) continue;
        const bool is_one_graph =
            first->actor.graph.launch && first->actor.graph.number == second->actor.graph.number;
        Finding *finding =
            is_one_graph ? report_nodes(report, first, second) : report_streams(report, first, second);
        finding_relate(finding, place_range(first->actor.place), "the earlier work is issued here");
        relate_graph_launch(finding, &second->actor);
        relate_graph_launch(finding, &first->actor);
        relate_callers(finding, second->actor.place);
        witness_set(finding, "first", operation_json(first));
        witness_set(finding, "second", operation_json(second));
        witness_set_amount(finding, "allocated_bytes", second->buffer.size);
    }
}
