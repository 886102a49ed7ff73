// Follows the runtime's calls that build, change and launch graphs.
#include "analyzer/host/graphs.h"

enum { MAX_EDGES = 256 };

static const Usage *usage_of(const Path *path, Scalar handle) {
    static const Usage UNKNOWN_HANDLE;
    const Region *region = path_region(path, handle);
    return region && region->usage ? region->usage : &UNKNOWN_HANDLE;
}

static Graph *graph_at(const Path *path, const IrNode *call, const Value *operands, uint8_t position) {
    return usage_of(path, operand_at(call, operands, position, 0))->graph;
}

// Each copy waits for `start`, which may be NULL. Code out of sight may have added to a graph that it has.
static void copy_nodes(Path *path, Graph *to, const Graph *from, const GraphNode *start) {
    const bool is_unseen = !from || (from->handle && from->handle->escaped);
    to->lacks_nodes |= is_unseen || from->lacks_nodes;
    to->lacks_edges |= is_unseen || from->lacks_edges;
    to->waits_for_others |= is_unseen || from->waits_for_others;
    const guint base = to->nodes->len;
    for (guint i = 0; from && from != to && i < from->nodes->len; i++) {
        const GraphNode *model = from->nodes->pdata[i];
        GraphNode *node = graph_add_node(path, to);
        node->work = model->work;
        graph_order_after(node, start);
        for (guint j = 0; j < model->after->len; j++)
            g_array_append_vals(node->after, &(guint){base + g_array_index(model->after, guint, j)}, 1);
    }
}

static Graph *copy_graph(Path *path, const Graph *model) {
    Graph *graph = graph_new(path);
    graph->model = model;
    copy_nodes(path, graph, model, NULL);
    return graph;
}

// The node at one place of an array of handles; NULL if it is unknown.
static GraphNode *listed_node(Path *path, const IrNode *call, Value list, int64_t index, const Graph *graph) {
    const Value address = machine_offset(path->machine, list, index * IR_ADDRESS.size);
    GraphNode *node = usage_of(path, machine_load(path->machine, call, address, &IR_ADDRESS).one)->node;
    return node && node->graph == graph ? node : NULL;
}

// The count of a list of nodes is the first number after it, since edge data may stand between. -1 if
// unknown.
static int64_t count_after(Path *path, const IrNode *call, const Value *operands, uint32_t position) {
    while (position + 1 < call->count && call->children[position]->type->kind != TYPE_INTEGER) position++;
    const Scalar count = symbols_settle(path->symbols, operand_at(call, operands, position + 1, -1));
    return count.certainty == EXACT && count.number <= MAX_EDGES ? count.number : -1;
}

static GraphNode *add_listed_node(Path *path, const IrNode *call, const Value *operands) {
    const uint8_t position = call->function->model->target;
    Graph *graph = graph_at(path, call, operands, position);
    if (!graph) graph = copy_graph(path, NULL);
    GraphNode *node = graph_add_node(path, graph);
    const int64_t count = position < call->count ? count_after(path, call, operands, position + 1) : -1;
    bool is_known = count >= 0;
    for (int64_t i = 0; is_known && i < count; i++) {
        const GraphNode *earlier = listed_node(path, call, operands[position], i, graph);
        graph_order_after(node, earlier);
        is_known = earlier != NULL;
    }
    if (!is_known) graph_order_after_all(node);
    return node;
}

// An executable's node goes by the handle of the one that it was copied from.
static GraphNode *node_to_change(Path *path, const IrNode *call, const Value *operands) {
    const uint8_t position = call->function->model->source;
    GraphNode *node = usage_of(path, operands[position - 1].one)->node;
    const Graph *executable = graph_at(path, call, operands, position - 1);
    if (node && position == 1) return node;
    if (node && executable && executable->model == node->graph && node->index < executable->nodes->len)
        return executable->nodes->pdata[node->index];
    const GPtrArray *works = path->graphs->works;
    for (guint i = 0; i < works->len; i++) ((NodeWork *)works->pdata[i])->is_doubtful = true;
    return graph_add_node(path, graph_new(path));
}

static GraphNode *add_child(Path *path, GraphNode *start, const Graph *child) {
    copy_nodes(path, start->graph, child, start);
    GraphNode *end = graph_add_node(path, start->graph);
    for (guint i = start->index; i < end->index; i++) graph_order_after(end, start->graph->nodes->pdata[i]);
    end->entry = start;
    return end;
}

// Gives the node's handle. A kernel's work is set by the launch around the call.
static Scalar node_call(Path *path, const IrNode *call, const Value *operands) {
    const CallModel *model = call->function->model;
    GraphNode *node =
        model->source ? node_to_change(path, call, operands) : add_listed_node(path, call, operands);
    const bool is_kernel = model->effect == CALL_KERNEL_NODE && call->type->kind == TYPE_POINTER;
    if (model->effect == CALL_CHILD_NODE)
        node = add_child(path, node, graph_at(path, call, operands, (uint8_t)call->count));
    else if (!is_kernel && model->effect != CALL_EMPTY_NODE)
        work_read_call(path, graph_new_work(path, node, call), call, operands);
    if (!is_kernel && (model->effect == CALL_KERNEL_NODE || model->effect == CALL_OPAQUE_NODE))
        node->graph->waits_for_others = true;
    // Such a node may be a conditional one, which has graphs of its own.
    node->graph->lacks_nodes |= !is_kernel && model->is_tagged;
    Region *handle = graph_new_handle(path, call, operands);
    path_usage(path, handle)->node = node;
    return is_kernel ? scalar_pointer(handle->id) : scalar_exact(0);
}

static void add_edges(Path *path, const IrNode *call, const Value *operands) {
    Graph *graph = graph_at(path, call, operands, 1);
    if (!graph) return;
    const int64_t count = count_after(path, call, operands, 3);
    graph->grown_at = ++path->memory->clock;
    graph->lacks_edges |= count < 0;
    for (int64_t i = 0; i < count; i++) {
        const GraphNode *from = listed_node(path, call, operands[1], i, graph);
        GraphNode *to = listed_node(path, call, operands[2], i, graph);
        if (from && to) graph_order_after(to, from);
        graph->lacks_edges |= !from || !to;
    }
}

static void escape_after(Path *path, const IrNode *call, const Value *operands, uint8_t position) {
    for (uint32_t i = position; i < call->count; i++)
        path_escape(path, call->children[i], operands[i].one, false);
}

// An update that fails is answered with a new executable, which comes to the same.
static void update_executable(Path *path, const IrNode *call, const Value *operands) {
    Graph *executable = graph_at(path, call, operands, 1);
    escape_after(path, call, operands, 2);
    if (!executable) return;
    Graph *updated = copy_graph(path, graph_at(path, call, operands, 2));
    updated->handle = executable->handle;
    updated->model = executable->model;
    updated->finished = executable->finished;
    path_usage(path, path_region(path, operands[0].one))->graph = updated;
}

// False if what the graph holds is unknown.
static bool launch_call(Path *path, const IrNode *call, const Value *operands) {
    Graph *graph = graph_at(path, call, operands, 1);
    Stream *stream = path_stream(path, operands[1].one);
    if (graph && !graph->handle->escaped && !stream->capture) {
        graph_launch(path, graph, call, stream);
        return true;
    }
    ledger_gap(path_ledger(path), GAP_LIBRARY_CALL, NULL, call->range,
               "the work of this graph is not checked for races with other work");
    graphs_lose_track(path);
    return false;
}

bool path_graph_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    const CallModel *model = node->function->model;
    switch (model->effect) {
    case CALL_BEGIN_CAPTURE: capture_begin(path, node, operands); break;
    case CALL_END_CAPTURE: capture_end(path, node, operands); break;
    case CALL_ASK_CAPTURE:
        escape_after(path, node, operands, model->out);
        capture_answer(path, node, operands);
        break;
    case CALL_CAPTURE_MODE:
        escape_after(path, node, operands, 0);
        path->graphs->may_be_relaxed = true;
        break;
    case CALL_CREATE_GRAPH: graph_name(path, node, operands, graph_new(path)); break;
    case CALL_INSTANTIATE_GRAPH:
        escape_after(path, node, operands, model->source);
        graph_name(path, node, operands, copy_graph(path, graph_at(path, node, operands, model->source)));
        break;
    case CALL_ADD_EDGES: add_edges(path, node, operands); break;
    case CALL_UPDATE_GRAPH: update_executable(path, node, operands); break;
    case CALL_LAUNCH_GRAPH: return launch_call(path, node, operands);
    default: *result = node_call(path, node, operands);
    }
    return true;
}
