// Whether an access conflicts with work that may still be running on the GPU.
#include "analyzer/host/path.h"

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
            return i != index && !streams_are_ordered(&path->streams[i], pending->stream);
    return true;
}

// Kernels that run side by side, on one GPU or two, may hand data over by a flag.
static bool may_shake_hands(const Actor *a, const Actor *b) {
    return (a->waits && b->signals) || (b->waits && a->signals);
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
        if (may_shake_hands(&pending->use.actor, &use->actor)) {
            ledger_gap(path_ledger(path), GAP_EXCUSED, NULL, place_range(use->actor.place),
                       "no stream orders this after '%s', but the one kernel may wait for the other's flag",
                       pending->use.actor.call);
            continue;
        }
        Clash clash = {pending->use, *use};
        clash.earlier.writes = pending->span.kind != ACCESS_READ;
        clash.later.writes = span.kind != ACCESS_READ;
        if (path_is_news(path, (uintptr_t)pending->use.actor.place.node, use->actor.place))
            g_array_append_val(path->analysis->facts->clashes, clash);
        return;
    }
}
