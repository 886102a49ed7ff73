// Reads the parameters of the explicit nodes that copy, fill, allocate and release.
#include "analyzer/host/graphs.h"

// The layouts of cudaMemcpy3DParms, cudaMemsetParams and cudaMemAllocNodeParams. Each side of a copy is an
// array, a position and a pitched pointer.
enum { COPY_SOURCE = 0, COPY_TARGET = 64, COPY_WIDTH = 128, COPY_HEIGHT = 136, COPY_DEPTH = 144 };
enum { SIDE_X = 8, SIDE_Y = 16, SIDE_Z = 24, SIDE_POINTER = 32, SIDE_PITCH = 40 };
enum { FILL_PITCH = 8, FILL_ELEMENT = 20, FILL_WIDTH = 24, FILL_HEIGHT = 32 };
enum { ALLOCATION_BYTES = 104, ALLOCATION_POINTER = 112 };

typedef struct {
    Path *path;
    NodeWork *work;
    const IrNode *call;
    const Value *operands;
    Value settings; // The last operand.
} NodeCall;

static Scalar setting(const NodeCall *node, int64_t offset, const IrType *type) {
    Machine *machine = node->path->machine;
    const Value address = machine_offset(machine, node->settings, offset);
    return symbols_settle(node->path->symbols, machine_load(machine, node->call, address, type).one);
}

static Step step_of(const NodeCall *node, StepKind kind, ActorKind actor) {
    return (Step){.kind = kind, .use.actor = path_actor(node->path, actor, node->call)};
}

// Of several rows, or of a length that is unknown, only the start is sure to be touched.
static void touch_side(const NodeCall *node, ActorKind kind, const Rectangle *side, bool writes) {
    Path *path = node->path;
    Step step = step_of(node, STEP_TOUCH, kind);
    step.use = path_describe_use(path, step.use.actor, side->start, side->row_bytes, writes);
    path_record_use(path, &step.use);
    const Scalar row = symbols_settle(path->symbols, side->row_bytes);
    step.span = (Span){side->start.fingerprint, row.certainty == EXACT ? row.number : 1,
                       writes ? ACCESS_WRITE : ACCESS_READ};
    work_add_step(path, node->work, step);
}

static void add_copy(const NodeCall *node, Rectangle from, Rectangle to) {
    touch_side(node, ACTOR_COPY, &from, false);
    touch_side(node, ACTOR_COPY, &to, true);
    Step step = step_of(node, STEP_COPY, ACTOR_COPY);
    step.from = from;
    step.to = to;
    work_add_step(node->path, node->work, step);
}

static Rectangle row_at(const NodeCall *node, int before_count) {
    const Value *count = &node->operands[node->call->function->model->bytes - 1];
    const Scalar bytes = count->one;
    return (Rectangle){count[-before_count].one, bytes, bytes, scalar_exact(1)};
}

// False unless it is a part of one plane of linear memory.
static bool read_side(const NodeCall *node, int64_t at, Rectangle *side) {
    Path *path = node->path;
    const Scalar pointer = setting(node, at + SIDE_POINTER, &IR_ADDRESS);
    const Scalar pitch = setting(node, at + SIDE_PITCH, &IR_SIZE);
    const Scalar offset =
        path_binary(path, OP_ADD, setting(node, at + SIDE_X, &IR_SIZE),
                    path_binary(path, OP_MULTIPLY, setting(node, at + SIDE_Y, &IR_SIZE), pitch));
    *side = (Rectangle){path_binary(path, OP_ADD, pointer, offset), pitch,
                        setting(node, COPY_WIDTH, &IR_SIZE), setting(node, COPY_HEIGHT, &IR_SIZE)};
    return pointer.region && scalar_is(setting(node, at + SIDE_Z, &IR_SIZE), 0) &&
           scalar_is(setting(node, COPY_DEPTH, &IR_SIZE), 1);
}

// The short form ends with the destination, the source, the count and the kind.
static bool read_copy(const NodeCall *node) {
    Rectangle from, to;
    if (node->call->function->model->bytes)
        add_copy(node, row_at(node, 1), row_at(node, 2));
    else if (read_side(node, COPY_SOURCE, &from) && read_side(node, COPY_TARGET, &to))
        add_copy(node, from, to);
    return node->work->steps->len;
}

static void read_fill(const NodeCall *node) {
    Step step = step_of(node, STEP_FILL, ACTOR_FILL);
    step.to = (Rectangle){setting(node, 0, &IR_ADDRESS), setting(node, FILL_PITCH, &IR_SIZE),
                          path_binary(node->path, OP_MULTIPLY, setting(node, FILL_WIDTH, &IR_SIZE),
                                      setting(node, FILL_ELEMENT, &IR_UNSIGNED)),
                          setting(node, FILL_HEIGHT, &IR_SIZE)};
    touch_side(node, ACTOR_FILL, &step.to, true);
    work_add_step(node->path, node->work, step);
}

static void read_allocation(const NodeCall *node) {
    Path *path = node->path;
    const Scalar pointer =
        path_allocate(path, node->call, SPACE_DEVICE, setting(node, ALLOCATION_BYTES, &IR_SIZE),
                      (Provenance){.allocator = node->call->function->model->name, .family = FAMILY_DEVICE});
    Usage *usage = path_usage(path, path_region(path, pointer));
    usage->device = size_unknown();
    usage->is_stream_ordered = true;
    machine_store(path->machine, node->call,
                  machine_offset(path->machine, node->settings, ALLOCATION_POINTER), &IR_ADDRESS,
                  value_uniform(pointer));
    Step step = step_of(node, STEP_ALLOCATE, ACTOR_ALLOCATION);
    step.to.start = pointer;
    work_add_step(path, node->work, step);
}

static void read_release(const NodeCall *node) {
    Step step = step_of(node, STEP_RELEASE, ACTOR_RELEASE);
    step.to.start = node->settings.one;
    work_add_step(node->path, node->work, step);
}

void work_read_call(Path *path, NodeWork *work, const IrNode *call, const Value *operands) {
    const NodeCall node = {path, work, call, operands, operands[call->count - 1]};
    const CallModel *model = call->function->model;
    if (model->effect == CALL_FILL_NODE) {
        read_fill(&node);
    } else if (model->effect == CALL_ALLOCATE_NODE) {
        read_allocation(&node);
    } else if (model->effect == CALL_RELEASE_NODE) {
        read_release(&node);
    } else if (model->effect != CALL_COPY_NODE || !read_copy(&node)) {
        ledger_gap(path_ledger(path), GAP_LIBRARY_CALL, NULL, call->range,
                   "the work of this node is not checked for races with other work");
        for (uint32_t i = MAX(model->source, model->target + 1); i < call->count; i++)
            path_escape(path, call->children[i], operands[i].one, false);
    }
}
