// Graphs, as far as their kernels go. A node's kernel runs when its graph is launched. Captured work runs
// where it is written, among the copies and allocations around it, and again at a launch if the device heap
// is in use. The nodes run in the order in which they were added.
#include "analyzer/host/path.h"

struct Graph {
    GPtrArray *nodes;
    const Region *handle; // NULL while it is being captured.
};

static Graph *graph_new(Path *path) {
    Graph *graph = g_new(Graph, 1);
    *graph = (Graph){g_ptr_array_new_with_free_func(g_free), NULL};
    g_ptr_array_add(path->graphs, graph);
    return graph;
}

void graph_free(Graph *graph) {
    g_ptr_array_unref(graph->nodes);
    g_free(graph);
}

static GraphNode *add_node(Graph *graph) {
    GraphNode *node = g_new0(GraphNode, 1);
    g_ptr_array_add(graph->nodes, node);
    return node;
}

// The runtime copies the arguments at once.
void graph_node_set(Path *path, GraphNode *node, const Launch *launch) {
    *node = (GraphNode){.launch = *launch};
    for (uint32_t i = 0; i < MIN(launch->argument_count, launch->kernel->parameter_count); i++) {
        const IrType *object = launch->kernel->parameters[i]->object;
        const Region *source = path_region(path, launch->arguments[i]);
        if (!object || !source) continue;
        Region *copy = memory_allocate(path->memory, SPACE_PAGEABLE, scalar_exact(object->size));
        copy->owner = path->machine;
        region_copy(path->memory, copy, 0, source, (int64_t)launch->arguments[i].fingerprint, object->size);
        node->launch.arguments[i] = scalar_pointer(copy->id);
    }
}

void graph_capture(Path *path, Graph *graph, const Launch *launch) {
    GraphNode *node = add_node(graph);
    graph_node_set(path, node, launch);
    node->is_captured = true;
}

static Region *new_handle(Path *path, const IrNode *call, const Value *operands) {
    Region *handle = memory_allocate(path->memory, SPACE_UNKNOWN, size_unknown());
    const uint8_t out = call->function->model->out;
    if (out)
        machine_store(path->machine, call, operands[out - 1], &IR_ADDRESS,
                      value_uniform(scalar_pointer(handle->id)));
    return handle;
}

static void name_graph(Path *path, const IrNode *call, const Value *operands, Graph *graph) {
    Region *handle = new_handle(path, call, operands);
    path_usage(path, handle)->graph = graph;
    if (graph && !graph->handle) graph->handle = handle;
}

static const Usage *usage_at(const Path *path, const IrNode *call, const Value *operands, uint8_t position) {
    static const Usage UNKNOWN_HANDLE;
    const Region *handle = path_region(path, operand_at(call, operands, position, 0));
    return handle && handle->usage ? handle->usage : &UNKNOWN_HANDLE;
}

// Gives the handle of the node that the launch around the call describes.
static Scalar choose_node(Path *path, const IrNode *call, const Value *operands) {
    const CallModel *model = call->function->model;
    GraphNode *node = usage_at(path, call, operands, model->source)->node;
    for (guint i = 0; model->source && !node && i < path->graphs->len; i++) {
        const Graph *graph = path->graphs->pdata[i];
        for (guint j = 0; graph->handle && j < graph->nodes->len; j++)
            ((GraphNode *)graph->nodes->pdata[j])->is_replaced = true;
    }
    Graph *graph = usage_at(path, call, operands, model->target)->graph;
    if (!node) node = add_node(graph ? graph : graph_new(path));
    Region *handle = new_handle(path, call, operands);
    path_usage(path, handle)->node = node;
    return scalar_pointer(handle->id);
}

static void end_capture(Path *path, const IrNode *call, const Value *operands) {
    path->captures = MAX(path->captures - 1, 0);
    Graph *graph = path_stream(path, operands[0].one)->capture;
    for (uint32_t i = 0; i < path->stream_count; i++)
        if (path->streams[i].capture == graph || !path->captures) path->streams[i].capture = NULL;
    name_graph(path, call, operands, graph);
}

static bool uses_device_heap(const Path *path) {
    for (guint id = 1; id < path->memory->regions->len; id++)
        if (memory_region(path->memory, id)->space == SPACE_DEVICE_HEAP) return true;
    return false;
}

// False if code out of sight may have added nodes that wait for other work.
static bool launch_graph(Path *path, const IrNode *call, const Value *operands) {
    const Graph *graph = usage_at(path, call, operands, call->function->model->source)->graph;
    ledger_gap(path_ledger(path), GAP_LIBRARY_CALL, NULL, call->range,
               "the work of this graph is not checked for races with other work");
    if (!graph || path_region(path, operands[0].one)->escaped) return false;
    Stream *stream = path_stream(path, operands[1].one);
    // A node that allocates gives the same address at every launch.
    path_revive_released(path);
    const bool replays = uses_device_heap(path);
    for (guint i = 0; i < graph->nodes->len; i++) {
        GraphNode *node = graph->nodes->pdata[i];
        if (!node->launch.kernel || node->is_replaced || (node->is_captured && !replays)) continue;
        path_run_node(path, node, call, stream);
        node->runs++;
    }
    if (graph->handle->escaped) path_assume_wait(path, call);
    return true;
}

bool path_graph_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    const CallModel *model = node->function->model;
    switch (model->effect) {
    case CALL_BEGIN_CAPTURE:
        path->captures++;
        path_stream(path, operands[0].one)->capture = graph_new(path);
        return true;
    case CALL_END_CAPTURE: end_capture(path, node, operands); return true;
    case CALL_CREATE_GRAPH: name_graph(path, node, operands, graph_new(path)); return true;
    case CALL_INSTANTIATE_GRAPH:
        for (uint32_t i = model->source; i < node->count; i++)
            path_escape(path, node->children[i], operands[i].one, false);
        name_graph(path, node, operands, usage_at(path, node, operands, model->source)->graph);
        return true;
    case CALL_KERNEL_NODE:
        // For a node of another kind, the call is left to give its status.
        if (node->type->kind == TYPE_POINTER) *result = choose_node(path, node, operands);
        return node->type->kind == TYPE_POINTER;
    default: return launch_graph(path, node, operands);
    }
}

void path_finish_graphs(Path *path) {
    for (guint i = 0; i < path->graphs->len; i++) {
        const GPtrArray *nodes = ((const Graph *)path->graphs->pdata[i])->nodes;
        for (guint j = 0; j < nodes->len; j++) {
            const GraphNode *node = nodes->pdata[j];
            if (!node->launch.kernel || node->is_captured || node->runs) continue;
            if (node->is_replaced)
                ledger_gap(path_ledger(path), GAP_LAUNCH_SKIPPED, node->launch.kernel,
                           place_range(node->launch.place),
                           "this node may be given other parameters before its graph is launched");
            else if (!path->machine->ending)
                path_run_node(path, node, NULL, NULL);
        }
    }
}
