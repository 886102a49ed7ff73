// Graphs. A capture and the explicit calls both add nodes, whose work runs when the graph is launched.
#pragma once

#include "analyzer/host/path.h"

enum { MAX_BRANCHES = 8 };

typedef enum { STEP_TOUCH, STEP_COPY, STEP_FILL, STEP_WRITE, STEP_ALLOCATE, STEP_RELEASE } StepKind;

// One thing that a node other than a kernel does to memory.
typedef struct {
    StepKind kind;
    BufferUse use; // Only a touch has more than its actor.
    Span span;
    Rectangle from, to;
} Step;

// What a node does. Copies of the node share it.
typedef struct {
    Launch *launch; // NULL unless it is a kernel that is known.
    GArray *steps;
    Place place;
    bool is_captured;   // Then its kernel was checked where it was written.
    bool is_superseded; // Some node has been given other work in its place.
    bool is_doubtful;   // That may be so: a node that is unknown has been changed.
    uint32_t runs;
} NodeWork;

struct GraphNode {
    Graph *graph;
    guint index;
    NodeWork *work;   // NULL for a node that only orders others.
    GArray *after;    // The indices of those that it waits for.
    GraphNode *entry; // For the end of a child graph, its start.
};

typedef struct {
    Stream *origin; // NULL once it has ended.
    Place began;
    uint32_t thread;
    bool is_strict;       // Its mode prohibits calls that may wait for the device,
    bool binds_all;       // in every thread.
    bool may_have_spread; // To streams that aren't seen to join it.
    CaptureFault fault;   // The first, if its actor has a place.
} Capture;

struct Graph {
    GPtrArray *nodes;
    const Region *handle;
    const Graph *model; // That an executable was made from.
    Capture capture;
    Clock finished; // When its last launch has.
    uint64_t grown_at;
    bool lacks_nodes, lacks_edges;
    bool waits_for_others; // For an event or a semaphore outside it.
};

struct Graphs {
    GPtrArray *all, *works;
    GPtrArray *open;       // Those that are being captured.
    GHashTable *mentioned; // The regions that any work may write.
    Stream *branches[MAX_BRANCHES];
    uint32_t launches;
    bool may_be_relaxed; // Some thread has changed its own mode.

    // Of the call that is being made.
    const IrNode *call;
    NodeWork *recording;
    bool may_be_recording;
};

// graphs.c
Graph *graph_new(Path *path);
Region *graph_new_handle(Path *path, const IrNode *call, const Value *operands);
void graph_name(Path *path, const IrNode *call, const Value *operands, Graph *graph);
GraphNode *graph_add_node(Path *path, Graph *graph);
void graph_order_after(GraphNode *node, const GraphNode *earlier); // `earlier` may be NULL.
void graph_order_after_all(GraphNode *node);
NodeWork *graph_new_work(Path *path, GraphNode *node, const IrNode *call);
void work_set_launch(Path *path, NodeWork *work, const Launch *launch);
void work_add_step(Path *path, NodeWork *work, Step step);
// True if the call that is being made is captured. Its step is then kept for the graph's launch.
bool capture_step(Path *path, Step step);
void graph_set_kernel(Path *path, GraphNode *node, const IrNode *call,
                      const Launch *launch); // NULL if unknown.

// outputs.c
// The work may have run out of sight.
void graphs_lose_track(Path *path);

// launches.c
// Runs a node's kernel. With no `stream` the graph is not launched in sight, and so touches no buffer here.
void path_run_node(Path *path, const NodeWork *work, GraphRun run, Stream *stream);

// allocations.c
void path_touch_whole(Path *path, Actor actor, Scalar pointer, Stream *stream);
// The release itself, with no wait. `argument` may be NULL.
void path_release_as(Path *path, Actor actor, const IrNode *argument, Scalar pointer, AllocatorFamily family);

// graph_transfers.c
void work_read_call(Path *path, NodeWork *work, const IrNode *call, const Value *operands);

// graph_launches.c
void graph_launch(Path *path, Graph *graph, const IrNode *call, Stream *stream);

// captures.c
void capture_begin(Path *path, const IrNode *call, const Value *operands);
void capture_end(Path *path, const IrNode *call, const Value *operands);
void capture_answer(Path *path, const IrNode *call, const Value *operands);
// Each is true if the stream is being captured, or is brought into a capture, so that nothing happens yet.
bool capture_enqueue(Path *path, Stream *stream);
bool capture_event(Path *path, Region *event, Stream *stream, bool is_external);
bool capture_wait(Path *path, const Region *event, Stream *stream, bool is_external);
void capture_miss_work(Path *path); // Calls that aren't followed may have added some.
void capture_record_fault(Path *path, const CaptureFault *fault);
