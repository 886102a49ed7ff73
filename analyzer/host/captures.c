// Turns the work of captured streams into a graph's nodes, and finds the calls that invalidate a capture.
// Such a call counts only once the path gets to the capture's end, which shows that it was still open.
#include "analyzer/host/graphs.h"

#include "analyzer/ir/query.h"

#include <string.h>

// The values of cudaStreamCaptureMode.
enum { MODE_GLOBAL, MODE_THREAD_LOCAL };

void capture_record_fault(Path *path, const CaptureFault *fault) {
    if (path_is_news(path, hash_mix(g_str_hash("capture"), fault->kind), fault->actor.place))
        g_array_append_val(path->analysis->facts->capture_faults, *fault);
}

static CaptureFault fault_here(const Path *path, const Capture *capture, CaptureFaultKind kind) {
    const IrNode *call = path->graphs->call;
    return (CaptureFault){.kind = kind,
                          .actor =
                              path_actor(path, call->kind == IR_LAUNCH ? ACTOR_KERNEL : ACTOR_CALL, call),
                          .began = capture->began,
                          .stream = capture->origin->kind};
}

// All that follows fails for the same cause.
static void invalidate(Path *path, Graph *graph, CaptureFaultKind kind) {
    Capture *capture = &graph->capture;
    if (capture->fault.actor.place.node || path->machine->doubt.guessed || !path->graphs->call) return;
    capture->fault = fault_here(path, capture, kind);
    graph->lacks_nodes = graph->lacks_edges = true;
    graphs_lose_track(path);
}

static bool is_on_device(const Graph *graph, Scalar device) {
    return graph->capture.origin->device.fingerprint == device.fingerprint;
}

static bool blocks_legacy_stream(const Path *path, const Graph *graph) {
    for (uint32_t i = 0; i < path->stream_count; i++) {
        const Stream *stream = &path->streams[i];
        if (stream->capture == graph &&
            (stream->kind == STREAM_BLOCKING || stream->kind == STREAM_PER_THREAD))
            return is_on_device(graph, path->device);
    }
    return false;
}

static Graph *capture_of_event(const Region *event) {
    Graph *graph = event && event->usage && !event->escaped ? event->usage->graph : NULL;
    return graph && graph->capture.origin ? graph : NULL;
}

static bool allocates_or_releases(const IrNode *call, const Value *operands) {
    const CallModel *model = call->function->model;
    const IrType *owner = call->function->owner;
    if (model->effect == CALL_CONTAINER)
        return owner && owner->library == LIBRARY_DEVICE_VECTOR && call->function->is_constructor &&
               call->count > 1 && call->children[1]->type->kind == TYPE_INTEGER &&
               !scalar_is(operands[1].one, 0);
    if (!model->is_runtime || model->is_async || model->family == FAMILY_HANDLE) return false;
    return model->effect == CALL_ALLOCATE || model->effect == CALL_RELEASE;
}

static void check_call(Path *path, Graph *graph, const IrNode *call, const Value *operands) {
    const CallModel *model = call->function->model;
    const Capture *capture = &graph->capture;
    const bool is_bound = capture->is_strict && !path->graphs->may_be_relaxed &&
                          (capture->binds_all || capture->thread == path->thread);
    if (is_bound && allocates_or_releases(call, operands)) invalidate(path, graph, CAPTURE_ALLOCATION);
    if (model->effect != CALL_SYNCHRONIZE && model->effect != CALL_POLL) return;
    if (model->stream) {
        if (path_stream(path, operand_at(call, operands, model->stream, 0))->capture == graph)
            invalidate(path, graph, CAPTURE_STREAM_WAIT);
    } else if (model->event) {
        if (capture_of_event(path_region(path, operand_at(call, operands, model->event, 0))) == graph)
            invalidate(path, graph, CAPTURE_EVENT_WAIT);
    } else if (is_on_device(graph, path->device)) {
        invalidate(path, graph, CAPTURE_DEVICE_WAIT);
    }
    if (is_bound && (model->stream || model->event)) invalidate(path, graph, CAPTURE_OTHER_WAIT);
}

void capture_enter_call(Path *path, const IrNode *node, const Value *operands) {
    Graphs *graphs = path->graphs;
    graphs->call = node;
    if (!graphs->open->len || node->kind != IR_CALL || (!node->function->model && !node->count)) return;
    Graph *captured = g_str_equal(node->function->name, "cudaStreamAddCallback")
                          ? path_stream(path, operands[0].one)->capture
                          : NULL;
    if (captured) invalidate(path, captured, CAPTURE_CALLBACK);
    for (guint i = 0; node->function->model && i < graphs->open->len; i++)
        check_call(path, graphs->open->pdata[i], node, operands);
}

void capture_leave_call(Path *path) {
    path->graphs->call = NULL;
    path->graphs->recording = NULL;
    path->graphs->may_be_recording = false;
}

static GraphNode *extend(Path *path, Stream *stream) {
    GraphNode *node = graph_add_node(path, stream->capture);
    graph_order_after(node, stream->tail);
    return stream->tail = node;
}

static void note_stream_beside(Path *path, const Stream *stream) {
    Graphs *graphs = path->graphs;
    for (guint i = 0; i < graphs->open->len; i++) {
        Graph *graph = graphs->open->pdata[i];
        if (stream->kind == STREAM_LEGACY) {
            if (blocks_legacy_stream(path, graph)) invalidate(path, graph, CAPTURE_LEGACY_STREAM);
        } else if (stream->kind == STREAM_UNKNOWN || graph->capture.origin->kind == STREAM_UNKNOWN ||
                   graph->capture.may_have_spread) {
            graphs->may_be_recording = graph->lacks_nodes = graph->lacks_edges = true;
        }
    }
}

static bool waits_for_its_stream(const IrNode *call) {
    const CallModel *model = call->kind == IR_CALL ? call->function->model : NULL;
    if (!model || !call->count) return false;
    if (g_str_has_prefix(model->name, "thrust::")) return !strstr(call->children[0]->type->name, "nosync");
    return model->effect == CALL_COPY && !model->is_async;
}

bool capture_enqueue(Path *path, Stream *stream) {
    Graphs *graphs = path->graphs;
    if (!stream->capture) {
        note_stream_beside(path, stream);
        return false;
    }
    const IrNode *call = graphs->call;
    if (call && waits_for_its_stream(call)) invalidate(path, stream->capture, CAPTURE_STREAM_WAIT);
    graphs->recording = graph_new_work(path, extend(path, stream), call);
    graphs->recording->is_captured = true;
    return true;
}

bool capture_event(Path *path, Region *event, Stream *stream, bool is_external) {
    if (event) {
        Usage *usage = path_usage(path, event);
        usage->graph = stream->capture;
        usage->node = stream->tail;
        // Each launch of the graph records it anew.
        event->escaped |= stream->capture && is_external;
    }
    return stream->capture;
}

bool capture_wait(Path *path, const Region *event, Stream *stream, bool is_external) {
    const GPtrArray *open = path->graphs->open;
    Graph *source = path->lost_event ? NULL : capture_of_event(event);
    const bool is_unknown = !event || event->escaped || event->space != SPACE_EVENT || path->lost_event;
    for (guint i = 0; is_unknown && i < open->len; i++) {
        Graph *graph = open->pdata[i];
        graph->capture.may_have_spread = graph->lacks_edges = true;
    }
    if (source && stream->kind == STREAM_LEGACY && !stream->capture) {
        invalidate(path, source, CAPTURE_LEGACY_STREAM);
    } else if (source && (!stream->capture || stream->capture == source)) {
        stream->capture = source;
        graph_order_after(extend(path, stream), event->usage->node);
    } else if (stream->capture) {
        stream->capture->waits_for_others = true;
        if (!is_unknown && !is_external && !stream->capture->capture.may_have_spread && event->usage &&
            event->usage->event && (source || !event->usage->graph))
            invalidate(path, stream->capture, CAPTURE_OUTSIDE_EVENT);
    }
    return stream->capture;
}

void capture_miss_work(Path *path) {
    const GPtrArray *open = path->graphs->open;
    for (guint i = 0; i < open->len; i++) {
        Graph *graph = open->pdata[i];
        graph->capture.may_have_spread = graph->lacks_nodes = graph->lacks_edges = true;
    }
}

void capture_begin(Path *path, const IrNode *call, const Value *operands) {
    Stream *stream = path_stream(path, operands[0].one);
    // The end of the earlier one was missed.
    if (stream->capture) capture_end(path, NULL, operands);
    const Scalar mode = symbols_settle(path->symbols, operands[call->count - 1].one);
    Graph *graph = stream->capture = graph_new(path);
    graph->capture =
        (Capture){.origin = stream,
                  .began = machine_place(path->machine, call),
                  .thread = path->thread,
                  .is_strict = scalar_is(mode, MODE_GLOBAL) || scalar_is(mode, MODE_THREAD_LOCAL),
                  .binds_all = scalar_is(mode, MODE_GLOBAL)};
    g_ptr_array_add(path->graphs->open, graph);
    // Outside `main`, a variable that holds 0 may have been given a stream by another function.
    const bool is_sure = path->is_main || ir_without_conversions(call->children[0])->kind == IR_INTEGER;
    if (stream->kind == STREAM_LEGACY && is_sure) invalidate(path, graph, CAPTURE_OF_LEGACY_STREAM);
    // The capture may be into a graph that has nodes already.
    if (call->count > 2) {
        path_escape(path, call->children[1], operands[1].one, false);
        graph->lacks_nodes = true;
    }
}

// The first piece of work that the origin's end doesn't wait for, or NULL. Edges lead only backwards here.
static const NodeWork *find_unjoined(const Graph *graph) {
    g_autofree bool *is_joined = g_new0(bool, graph->nodes->len + 1);
    const GraphNode *tail = graph->capture.origin->tail;
    if (tail) is_joined[tail->index] = true;
    const NodeWork *unjoined = NULL;
    for (guint i = graph->nodes->len; i-- > 0;) {
        const GraphNode *node = graph->nodes->pdata[i];
        for (guint j = 0; is_joined[i] && j < node->after->len; j++)
            is_joined[g_array_index(node->after, guint, j)] = true;
        if (!is_joined[i] && node->work) unjoined = node->work;
    }
    return unjoined;
}

static void judge(Path *path, Graph *graph) {
    CaptureFault *fault = &graph->capture.fault;
    const NodeWork *unjoined = graph->lacks_edges ? NULL : find_unjoined(graph);
    if (unjoined) {
        invalidate(path, graph, CAPTURE_UNJOINED);
        fault->work = unjoined->place;
    }
    if (fault->actor.place.node) capture_record_fault(path, fault);
}

static void close_capture(Path *path, Graph *graph) {
    for (uint32_t i = 0; i < path->stream_count; i++) {
        if (path->streams[i].capture != graph) continue;
        path->streams[i].capture = NULL;
        path->streams[i].tail = NULL;
    }
    graph->capture.origin = NULL;
    g_ptr_array_remove(path->graphs->open, graph);
}

void capture_end(Path *path, const IrNode *call, const Value *operands) {
    const GPtrArray *open = path->graphs->open;
    Graph *graph = path_stream(path, operands[0].one)->capture;
    if (graph && call) judge(path, graph);
    if (graph) close_capture(path, graph);
    // A handle that is unknown may be any of the streams.
    while (!graph && open->len) close_capture(path, open->pdata[0]);
    // A capture that has failed gives no graph.
    if (call)
        graph_name(path, call, operands, graph && !graph->capture.fault.actor.place.node ? graph : NULL);
}

// A function other than `main` may be called during a capture.
void capture_answer(Path *path, const IrNode *call, const Value *operands) {
    const Stream *stream = path_stream(path, operands[0].one);
    const uint8_t out = call->function->model->out;
    if (stream->capture || (path->is_main && !path->graphs->open->len && !path->ran_unseen_code))
        machine_store(path->machine, call, operands[out - 1], &IR_UNSIGNED,
                      value_uniform(scalar_exact(stream->capture != NULL)));
    else
        path_escape(path, call->children[out - 1], operands[out - 1].one, false);
}
