// What happens before what: streams, events and the host's waits, kept as vector clocks.
#include "analyzer/host/graphs.h"

#include <string.h>

enum { MAX_PENDING = 128, EVENT_FLAGS_POSITION = 3 };

const char *stream_kind_name(StreamKind kind) {
    static const char *const NAMES[] = {"legacy", "per-thread", "blocking", "non-blocking", "unknown"};
    return NAMES[kind];
}

void clock_join(Clock *clock, const Clock *other) {
    for (int i = 0; i < MAX_STREAMS; i++) clock->done[i] = MAX(clock->done[i], other->done[i]);
}

uint32_t stream_enqueue(Path *path, Stream *stream) {
    if (capture_enqueue(path, stream)) return stream->clock.done[stream->index];
    clock_join(&stream->clock, &path->clock);
    for (uint32_t i = 0; i < path->stream_count; i++)
        if (streams_are_ordered(stream, &path->streams[i]))
            clock_join(&stream->clock, &path->streams[i].clock);
    return ++stream->clock.done[stream->index];
}

void stream_touch(Path *path, Stream *stream, const BufferUse *use, Span span) {
    Region *region = memory_region(path->memory, use->buffer.id);
    tensors_note_transfer(path, stream, use);
    if (!region || capture_step(path, (Step){STEP_TOUCH, .use = *use, .span = span})) return;
    // The runtime stages pageable memory.
    if (region->space == SPACE_PAGEABLE || path->graphs->may_be_recording || span.bytes <= 0) return;
    Pending added = {*use, stream, stream->clock.done[stream->index], span};
    if (fingerprint_is_constant(span.start)) added.use.offset = (Amount){(int64_t)span.start, EXACT, 0};
    if (use->actor.kind == ACTOR_KERNEL) added.use.bytes = (Amount){span.bytes, EXACT, 0};
    check_pending(path, &stream->clock, &added.use, span);
    Usage *usage = path_usage(path, region);
    usage->is_filled |= span.kind != ACCESS_READ;
    if (!usage->pending) usage->pending = g_array_new(false, false, sizeof(Pending));
    while (usage->pending->len) {
        const Pending *oldest = &g_array_index(usage->pending, Pending, 0);
        const bool is_running = path->sure_clock.done[oldest->stream->index] < oldest->time;
        if (is_running && usage->pending->len < MAX_PENDING) break;
        if (is_running && !usage->forgotten) usage->forgotten = g_new0(Clock, 1);
        if (is_running) usage->forgotten->done[oldest->stream->index] = oldest->time;
        g_array_remove_index(usage->pending, 0);
    }
    g_array_append_val(usage->pending, added);
}

void path_wait_for(Path *path, const Clock *clock) {
    clock_join(&path->clock, clock);
    clock_join(&path->sure_clock, clock);
    path->waited_at = path->memory->clock;
}

void path_wait_for_device(Path *path) {
    for (uint32_t i = 0; i < path->stream_count; i++)
        if (path->streams[i].kind == STREAM_UNKNOWN ||
            may_share_device(path->streams[i].device, path->device))
            path_wait_for(path, &path->streams[i].clock);
}

void path_wait_for_all(Path *path) {
    for (uint32_t i = 0; i < path->stream_count; i++) path_wait_for(path, &path->streams[i].clock);
}

void path_assume_wait(Path *path, const IrNode *call) {
    capture_miss_work(path);
    graphs_lose_track(path);
    const Clock sure = path->sure_clock;
    const Clock before = path->clock;
    path_wait_for_all(path);
    path->sure_clock = sure;
    if (memcmp(&before, &path->clock, sizeof before) != 0) path->unseen_wait = call;
}

// What waiting for an event waits for. One recorded out of sight may follow anything.
static Clock event_clock(Path *path, Scalar handle) {
    const Region *event = path_region(path, handle);
    Clock clock = {0};
    if (event && event->usage && event->usage->event) clock = *event->usage->event;
    const bool is_unseen =
        !event || event->escaped || path->lost_event || (event->usage && event->usage->graph);
    for (uint32_t i = 0; is_unseen && i < path->stream_count; i++)
        clock_join(&clock, &path->streams[i].clock);
    return clock;
}

static void record_event(Path *path, Scalar handle, Stream *stream, bool is_external) {
    Region *event = path_region(path, handle);
    if (!capture_event(path, event, stream, is_external)) stream_enqueue(path, stream);
    path->lost_event |= !event || event->space != SPACE_EVENT;
    if (!event) return;
    Usage *usage = path_usage(path, event);
    g_free(usage->event);
    usage->event = g_memdup2(&stream->clock, sizeof(Clock));
}

void path_stream_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    if (model->effect == CALL_SYNCHRONIZE) tensors_note_wait(path);
    const Scalar event = operand_at(node, operands, model->event, 0);
    Stream *stream = model->stream ? path_stream(path, operands[model->stream - 1].one) : NULL;
    // The one flag of a record and of a wait makes it a node of its own in a capture.
    const bool is_external = !scalar_is(operand_at(node, operands, EVENT_FLAGS_POSITION, 0), 0);
    if (model->effect == CALL_RECORD_EVENT && stream) {
        record_event(path, event, stream, is_external);
    } else if (model->effect == CALL_WAIT_EVENT && stream) {
        const Clock clock = event_clock(path, event);
        if (!capture_wait(path, path_region(path, event), stream, is_external))
            clock_join(&stream->clock, &clock);
        path->has_events = true;
    } else if (model->effect == CALL_ENQUEUE) {
        stream_enqueue(path, path_stream(path, operand_at(node, operands, (uint8_t)node->count, 0)));
    } else if (model->effect == CALL_POLL && node->is_discarded) {
        // Nobody learns whether the work has finished.
    } else if (stream) {
        stream_enqueue(path, stream);
        path_wait_for(path, &stream->clock);
    } else if (model->event) {
        const Clock clock = event_clock(path, event);
        path_wait_for(path, &clock);
    } else {
        path_wait_for_device(path);
    }
}
