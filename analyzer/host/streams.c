// What happens before what: streams, events and the host's waits, kept as vector clocks.
#include "analyzer/host/graphs.h"

#include <string.h>

// The handles are the values of cudaStreamLegacy and cudaStreamPerThread.
enum { LEGACY_HANDLE = 1, PER_THREAD_HANDLE = 2, MAX_PENDING = 128, EVENT_FLAGS_POSITION = 3 };

const char *stream_kind_name(StreamKind kind) {
    static const char *const NAMES[] = {"legacy", "per-thread", "blocking", "non-blocking", "unknown"};
    return NAMES[kind];
}

void clock_join(Clock *clock, const Clock *other) {
    for (int i = 0; i < MAX_STREAMS; i++) clock->done[i] = MAX(clock->done[i], other->done[i]);
}

// The last stream stands for all that there is no room for.
Stream *path_new_stream(Path *path, StreamKind kind) {
    if (path->stream_count == MAX_STREAMS) return &path->streams[MAX_STREAMS - 1];
    Stream *stream = &path->streams[path->stream_count];
    const Frame *frame = path->machine->frame;
    if (frame && path->stream_count == MAX_STREAMS - 1)
        ledger_gap(path_ledger(path), GAP_TOO_MANY_STREAMS, NULL, frame->function->range,
                   "'%s' has more streams than are told apart", frame->function->name);
    *stream = (Stream){.index = path->stream_count,
                       .kind = path->stream_count == MAX_STREAMS - 1 ? STREAM_UNKNOWN : kind,

                       .device = path->device,
                       .thread = path->thread};
    path->stream_count++;
    return stream;
}

static bool may_share_device(Scalar a, Scalar b) {
    return a.certainty != EXACT || b.certainty != EXACT || a.number == b.number;
}

static Stream *default_stream(Path *path, StreamKind kind) {
    for (uint32_t i = 0; i < path->stream_count; i++) {
        Stream *stream = &path->streams[i];
        if (stream->is_default && (stream->kind == kind || stream->kind == STREAM_UNKNOWN) &&
            may_share_device(stream->device, path->device) &&
            (stream->kind != STREAM_PER_THREAD || stream->thread == path->thread))
            return stream;
    }
    Stream *stream = path_new_stream(path, kind);
    stream->is_default = true;
    return stream;
}

Stream *path_stream(Path *path, Scalar handle) {
    Region *region = path_region(path, handle);
    if (!region && handle.certainty == EXACT) {
        const Frame *frame = path->machine->frame;
        const bool is_compiled_so =
            path->analysis->options.per_thread_stream || (frame && frame->function->has_per_thread_stream);
        const bool per_thread =
            handle.number == PER_THREAD_HANDLE || (handle.number != LEGACY_HANDLE && is_compiled_so);
        return default_stream(path, per_thread ? STREAM_PER_THREAD : STREAM_LEGACY);
    }
    if (!region) return path_new_stream(path, STREAM_UNKNOWN);
    Usage *usage = path_usage(path, region);
    if (!usage->stream) usage->stream = path_new_stream(path, STREAM_UNKNOWN);
    return usage->stream;
}

// A stream that came from out of sight may be any other, and so is ordered with all.
static bool are_ordered(const Stream *a, const Stream *b) {
    if (a->is_branch || b->is_branch) return false;
    if (a->kind == STREAM_UNKNOWN || b->kind == STREAM_UNKNOWN) return true;
    return (a->kind == STREAM_LEGACY || b->kind == STREAM_LEGACY) && a->kind != STREAM_NON_BLOCKING &&
           b->kind != STREAM_NON_BLOCKING && may_share_device(a->device, b->device);
}

uint32_t stream_enqueue(Path *path, Stream *stream) {
    if (capture_enqueue(path, stream)) return stream->clock.done[stream->index];
    clock_join(&stream->clock, &path->clock);
    for (uint32_t i = 0; i < path->stream_count; i++)
        if (are_ordered(stream, &path->streams[i])) clock_join(&stream->clock, &path->streams[i].clock);
    return ++stream->clock.done[stream->index];
}

static bool spans_conflict(Span a, Span b) {
    return (a.kind != b.kind || a.kind == ACCESS_WRITE) &&
           (b.start - a.start < (uint64_t)a.bytes || a.start - b.start < (uint64_t)b.bytes);
}

// Whether only a wait that was assumed stands between the two.
static bool is_only_assumed(Path *path, const Clock *clock, const Pending *pending) {
    const uint32_t index = pending->stream->index;
    if (path->sure_clock.done[index] >= pending->time || path->clock.done[index] < pending->time)
        return false;
    for (uint32_t i = 0; i < path->stream_count; i++)
        if (clock == &path->streams[i].clock)
            return i != index && !are_ordered(&path->streams[i], pending->stream);
    return true;
}

void check_pending(Path *path, const Clock *clock, const BufferUse *use, Span span) {
    const Usage *usage = memory_region(path->memory, use->buffer.id)->usage;
    for (uint32_t i = 0; usage && usage->forgotten && i < path->stream_count; i++)
        if (usage->forgotten->done[i] > clock->done[i])
            ledger_gap(path_ledger(path), GAP_TOO_MANY_STREAMS, NULL, place_range(use->actor.place),
                       "more work is in flight on this buffer than is remembered");
    for (guint i = usage && usage->pending ? usage->pending->len : 0; i-- > 0;) {
        const Pending *pending = &g_array_index(usage->pending, Pending, i);
        if (!spans_conflict(pending->span, span)) continue;
        // The host may release what a stream has yet to allocate.
        if (pending->use.actor.kind == ACTOR_ALLOCATION && use->actor.kind == ACTOR_CALL) continue;
        if (is_only_assumed(path, clock, pending))
            ledger_gap(path_ledger(path), GAP_UNKNOWN_CALL, NULL, place_range(use->actor.place),
                       "this needs earlier work to have finished, and only the call on line %u, which is not "
                       "followed, may wait for it",
                       path->unseen_wait->range.line);
        if (clock->done[pending->stream->index] >= pending->time) continue;
        // Each device has its own copy of a __device__ or __constant__ variable.
        if (use->buffer.provenance.variable && space_is_device(use->buffer.space) &&
            pending->stream->device.fingerprint != path->device.fingerprint)
            continue;
        Clash clash = {pending->use, *use};
        clash.earlier.writes = pending->span.kind != ACCESS_READ;
        clash.later.writes = span.kind != ACCESS_READ;
        if (path_is_news(path, (uintptr_t)pending->use.actor.place.node, use->actor.place))
            g_array_append_val(path->analysis->facts->clashes, clash);
        return;
    }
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
