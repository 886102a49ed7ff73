// The stream that a handle stands for, and which streams wait for each other unasked.
#include "analyzer/host/path.h"

// The values of cudaStreamLegacy and cudaStreamPerThread.
enum { LEGACY_HANDLE = 1, PER_THREAD_HANDLE = 2 };

bool may_share_device(Scalar a, Scalar b) {
    return a.certainty != EXACT || b.certainty != EXACT || a.number == b.number;
}

// A stream that came from out of sight may be any other, and so is ordered with all.
bool streams_are_ordered(const Stream *a, const Stream *b) {
    if (a->is_branch || b->is_branch) return false;
    if (a->kind == STREAM_UNKNOWN || b->kind == STREAM_UNKNOWN) return true;
    return (a->kind == STREAM_LEGACY || b->kind == STREAM_LEGACY) && a->kind != STREAM_NON_BLOCKING &&
           b->kind != STREAM_NON_BLOCKING && may_share_device(a->device, b->device);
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
