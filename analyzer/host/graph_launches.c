// Runs a graph. Its nodes are dealt out to the stream that it is launched on and to a few hidden ones, so
// that the streams' clocks order just what the edges do.
#include "analyzer/host/graphs.h"

typedef struct {
    Path *path;
    const Graph *graph;
    GraphRun id;
    Stream *stream;
    Clock start;
    Clock *ends; // By node.
    bool *is_started;
    uint32_t branch_count; // In use.
} Run;

enum { HOLDS_NODE = 1, HOLDS_DECLARATION = 2, CLOSES_SCOPE = 4 };

static unsigned find_in(const IrNode *tree, const IrNode *node, const IrVariable *variable) {
    unsigned found = tree == node ? HOLDS_NODE : 0;
    if (tree->kind == IR_DECLARE && tree->variable == variable) found |= HOLDS_DECLARATION;
    for (uint32_t i = 0; i < tree->count; i++) found |= find_in(tree->children[i], node, variable);
    if (tree->kind != IR_BLOCK || !(found & HOLDS_DECLARATION)) return found;
    return found & HOLDS_NODE ? HOLDS_NODE : CLOSES_SCOPE;
}

// A frame keeps a variable until its function returns, though its block may have ended before `node`.
static bool has_left_scope(const Path *path, const IrNode *node, const Region *local) {
    const IrVariable *variable = local->provenance.variable;
    if (local->usage && local->usage->has_ended) return true;
    if (!variable || variable->storage != STORAGE_LOCAL || !variable->is_exposed) return false;
    for (const Frame *frame = path->machine->frame; frame; node = frame->call, frame = frame->caller)
        if (variable->slot < frame->function->slot_count && frame->slots[variable->slot] == local)
            return variable->name &&
                   find_in(frame->function->body, node, variable) == (HOLDS_NODE | CLOSES_SCOPE);
    return true;
}

static void replay_touch(const Run *run, const Step *step, Actor actor, Stream *lane) {
    Path *path = run->path;
    const Region *region = memory_region(path->memory, step->use.buffer.id);
    if (!region) return;
    BufferUse use = step->use;
    use.actor = actor;
    use.overruns = false;
    use.buffer.provenance = region->provenance;
    if (space_is_host(region->space) &&
        (region->provenance.released.node || has_left_scope(path, run->id.launch, region))) {
        capture_record_fault(
            path, &(CaptureFault){.kind = CAPTURE_DEAD_BUFFER, .actor = actor, .buffer = use.buffer});
        return;
    }
    if (region->provenance.released.node) path_record_use(path, &use);
    stream_touch(path, lane, &use, step->span);
}

static void replay_step(const Run *run, const Step *step, Stream *lane) {
    Path *path = run->path;
    Actor actor = step->use.actor;
    actor.stream = lane->kind;
    actor.stream_argument = run->id.launch->children[1];
    actor.graph = run->id;
    switch (step->kind) {
    case STEP_TOUCH: replay_touch(run, step, actor, lane); break;
    case STEP_COPY:
        output_copy(path, actor, &step->from, &step->to);
        if (step->to.start.region && !space_is_device(path_region(path, step->to.start)->space))
            region_forget_all(path_region(path, step->to.start));
        break;
    case STEP_FILL: output_fill(path, actor, &step->to); break;
    case STEP_WRITE: output_write(path, step->to.start); break;
    case STEP_ALLOCATE:
        // It gives the same address at every launch.
        path_region(path, step->to.start)->provenance.released = (Place){0};
        path_touch_whole(path, actor, step->to.start, lane);
        break;
    case STEP_RELEASE:
        path_touch_whole(path, actor, step->to.start, lane);
        path_release_as(path, actor, NULL, step->to.start, FAMILY_DEVICE);
        break;
    }
}

static bool is_free_after(const Stream *lane, const Clock *clock) {
    return clock->done[lane->index] >= lane->clock.done[lane->index];
}

// With no lane to spare, a node is ordered more than it need be, which hides a race and invents none.
static Stream *lane_after(Run *run, const Clock *clock) {
    Path *path = run->path;
    Stream **branches = path->graphs->branches;
    if (run->graph->lacks_edges || is_free_after(run->stream, clock)) return run->stream;
    for (uint32_t i = 0; i < run->branch_count; i++)
        if (is_free_after(branches[i], clock)) return branches[i];
    Stream **fresh = &branches[run->branch_count];
    if (run->branch_count == MAX_BRANCHES || (!*fresh && path->stream_count >= MAX_STREAMS - MAX_BRANCHES))
        return run->stream;
    if (!*fresh) *fresh = path_new_stream(path, STREAM_NON_BLOCKING);
    (*fresh)->is_branch = true;
    (*fresh)->device = run->stream->device;
    run->branch_count++;
    return *fresh;
}

static void run_node(Run *run, guint index) {
    if (run->is_started[index]) return;
    run->is_started[index] = true;
    const GraphNode *node = run->graph->nodes->pdata[index];
    Clock *end = &run->ends[index];
    *end = run->start;
    for (guint i = 0; i < node->after->len; i++) {
        const guint earlier = g_array_index(node->after, guint, i);
        run_node(run, earlier);
        clock_join(end, &run->ends[earlier]);
    }
    NodeWork *work = node->work;
    if (!work || work->is_doubtful) return;
    Stream *lane = lane_after(run, end);
    clock_join(&lane->clock, end);
    stream_enqueue(run->path, lane);
    if (work->launch) path_run_node(run->path, work, run->id, lane);
    for (guint i = 0; i < work->steps->len; i++) replay_step(run, &g_array_index(work->steps, Step, i), lane);
    work->runs++;
    *end = lane->clock;
}

static bool is_whole(const Graph *graph) {
    for (guint i = 0; i < graph->nodes->len; i++) {
        const NodeWork *work = ((const GraphNode *)graph->nodes->pdata[i])->work;
        if (work && work->is_doubtful) return false;
    }
    return !graph->lacks_nodes && !graph->lacks_edges;
}

void graph_launch(Path *path, Graph *graph, const IrNode *call, Stream *stream) {
    if (!is_whole(graph)) {
        ledger_gap(path_ledger(path), GAP_LIBRARY_CALL, NULL, call->range,
                   "some of this graph's nodes or edges are not known, and are not checked for races");
        graphs_lose_track(path);
        path_revive_released(path);
    }
    // An executable's launches wait for each other.
    clock_join(&stream->clock, &graph->finished);
    for (uint32_t i = 0; graph->waits_for_others && i < path->stream_count; i++)
        clock_join(&stream->clock, &path->streams[i].clock);
    stream_enqueue(path, stream);
    g_autofree Clock *ends = g_new0(Clock, graph->nodes->len);
    g_autofree bool *is_started = g_new0(bool, graph->nodes->len);
    Run run = {path, graph, {call, ++path->graphs->launches}, stream, stream->clock, ends, is_started, 0};
    for (guint i = 0; i < graph->nodes->len; i++) run_node(&run, i);
    for (uint32_t i = 0; i < run.branch_count; i++)
        clock_join(&stream->clock, &path->graphs->branches[i]->clock);
    graph->finished = stream->clock;
}

// What is not launched in sight is taken to be launched elsewhere.
static void finish_work(Path *path, const NodeWork *work) {
    for (guint i = 0; i < work->steps->len; i++) {
        const Step *step = &g_array_index(work->steps, Step, i);
        Region *region = path_region(path, step->to.start);
        if (region && (step->kind == STEP_ALLOCATE || step->kind == STEP_RELEASE)) region->escaped = true;
    }
    if (!work->launch || work->is_captured || work->is_superseded) return;
    if (work->is_doubtful)
        ledger_gap(path_ledger(path), GAP_LAUNCH_SKIPPED, work->launch->kernel, place_range(work->place),
                   "this node may be given other parameters before its graph is launched");
    else if (!path->machine->ending)
        path_run_node(path, work, (GraphRun){0}, NULL);
}

void path_finish_graphs(Path *path) {
    const GPtrArray *works = path->graphs->works;
    for (guint i = 0; i < works->len; i++)
        if (!((const NodeWork *)works->pdata[i])->runs) finish_work(path, works->pdata[i]);
}
