// Builds graphs: their nodes and edges, and the executables that are copies of them.
#include "analyzer/host/graphs.h"

#include "analyzer/ir/query.h"

static void node_free(void *data) {
    GraphNode *node = data;
    g_array_unref(node->after);
    g_free(node);
}

static void graph_free(void *data) {
    Graph *graph = data;
    g_ptr_array_unref(graph->nodes);
    g_free(graph);
}

static void work_free(void *data) {
    NodeWork *work = data;
    g_array_unref(work->steps);
    g_free(work->launch);
    g_free(work);
}

Graphs *graphs_new(void) {
    Graphs *graphs = g_new(Graphs, 1);
    *graphs = (Graphs){.all = g_ptr_array_new_with_free_func(graph_free),
                       .works = g_ptr_array_new_with_free_func(work_free),
                       .open = g_ptr_array_new(),
                       .mentioned = g_hash_table_new(NULL, NULL)};
    return graphs;
}

void graphs_free(Graphs *graphs) {
    g_ptr_array_unref(graphs->all);
    g_ptr_array_unref(graphs->works);
    g_ptr_array_unref(graphs->open);
    g_hash_table_unref(graphs->mentioned);
    g_free(graphs);
}

Graph *graph_new(Path *path) {
    Graph *graph = g_new0(Graph, 1);
    graph->nodes = g_ptr_array_new_with_free_func(node_free);
    g_ptr_array_add(path->graphs->all, graph);
    return graph;
}

GraphNode *graph_add_node(Path *path, Graph *graph) {
    GraphNode *node = g_new(GraphNode, 1);
    *node = (GraphNode){
        .graph = graph, .index = graph->nodes->len, .after = g_array_new(false, false, sizeof(guint))};
    g_ptr_array_add(graph->nodes, node);
    graph->grown_at = ++path->memory->clock;
    return node;
}

void graph_order_after(GraphNode *node, const GraphNode *earlier) {
    if (earlier) g_array_append_val((node->entry ? node->entry : node)->after, earlier->index);
}

void graph_order_after_all(GraphNode *node) {
    for (guint i = 0; i < node->index; i++) g_array_append_val(node->after, i);
}

NodeWork *graph_new_work(Path *path, GraphNode *node, const IrNode *call) {
    if (node->work) node->work->is_superseded = true;
    node->work = g_new(NodeWork, 1);
    *node->work = (NodeWork){.steps = g_array_new(false, false, sizeof(Step)),
                             .place = machine_place(path->machine, call)};
    g_ptr_array_add(path->graphs->works, node->work);
    return node->work;
}

static void mention(Path *path, Scalar pointer) {
    Region *region = path_region(path, pointer);
    if (!region || !g_hash_table_add(path->graphs->mentioned, region)) return;
    for (uint32_t i = 0; i < region->cell_count; i++) mention(path, region->cells[i].value.one);
}

// The runtime copies the arguments at once.
void work_set_launch(Path *path, NodeWork *work, const Launch *launch) {
    work->launch = g_memdup2(launch, sizeof *launch);
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const IrType *object = launch->kernel->parameters[i]->object;
        const Region *source = path_region(path, launch->arguments[i]);
        if (object && source) {
            Region *copy = memory_allocate(path->memory, SPACE_PAGEABLE, scalar_exact(object->size));
            copy->owner = path->machine;
            region_copy(path->memory, copy, 0, source, (int64_t)launch->arguments[i].fingerprint,
                        object->size);
            work->launch->arguments[i] = scalar_pointer(copy->id);
        }
        mention(path, work->launch->arguments[i]);
    }
}

void work_add_step(Path *path, NodeWork *work, Step step) {
    mention(path, step.to.start);
    g_array_append_val(work->steps, step);
}

Region *graph_new_handle(Path *path, const IrNode *call, const Value *operands) {
    Region *handle = memory_allocate(path->memory, SPACE_UNKNOWN, size_unknown());
    const uint8_t out = call->function->model->out;
    if (out) handle->provenance.name = ir_name_of(call->children[out - 1]);
    if (out)
        machine_store(path->machine, call, operands[out - 1], &IR_ADDRESS,
                      value_uniform(scalar_pointer(handle->id)));
    return handle;
}

void graph_name(Path *path, const IrNode *call, const Value *operands, Graph *graph) {
    Region *handle = graph_new_handle(path, call, operands);
    path_usage(path, handle)->graph = graph;
    if (graph) graph->handle = handle;
}

void graph_set_kernel(Path *path, GraphNode *node, const IrNode *call, const Launch *launch) {
    NodeWork *work = graph_new_work(path, node, call);
    if (launch) work_set_launch(path, work, launch);
}

void graphs_skip_rounds(Path *path, const Skip *skip) {
    const GPtrArray *all = path->graphs->all;
    for (guint i = 0; i < all->len; i++) {
        Graph *graph = all->pdata[i];
        if (graph->grown_at < skip->since) continue;
        graph->lacks_nodes = true;
        // A node of the last round may wait for one of the first only by way of those between.
        graph->lacks_edges |= !graph->capture.origin || path->has_events;
    }
}

bool capture_step(Path *path, Step step) {
    Graphs *graphs = path->graphs;
    if (graphs->recording) work_add_step(path, graphs->recording, step);
    return graphs->recording;
}
