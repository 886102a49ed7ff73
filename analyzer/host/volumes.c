// Memory in rows and slices, as structs or cuBLAS's arguments describe it.
#include "analyzer/host/routines.h"
#include "analyzer/host/transfers.h"

#include "analyzer/ir/query.h"

// The layouts of cudaPitchedPtr, of cudaExtent and cudaPos, and of cudaMemcpy3DParms.
enum { PITCHED_PITCH = 8, PITCHED_ROWS = 24, AXIS_Y = 8, AXIS_Z = 16 };
enum { PARMS_POSITION = 8, PARMS_POINTER = 32, PARMS_TARGET = 64, PARMS_EXTENT = 128, PARMS_KIND = 152 };

// The layout of CUDA_MEMCPY2D, and the values of CUmemorytype.
enum { SIDE_Y = 8, SIDE_TYPE = 16, SIDE_HOST = 24, SIDE_DEVICE = 32, SIDE_PITCH = 48 };
enum { PLANE_TARGET = 56, PLANE_WIDTH = 112, PLANE_HEIGHT = 120 };
enum { MEMORY_HOST = 1, MEMORY_DEVICE };

static Scalar field(const RoutineCall *call, uint32_t index, int64_t offset, const IrType *type) {
    Machine *machine = call->path->machine;
    return machine_load(machine, call->node, machine_offset(machine, call->operands[index], offset), type)
        .one;
}

static Scalar size_field(const RoutineCall *call, uint32_t index, int64_t offset) {
    return field(call, index, offset, &IR_SIZE);
}

static Scalar times(const RoutineCall *call, Scalar a, Scalar b) {
    return path_binary(call->path, OP_MULTIPLY, a, b);
}

static void move_start(const RoutineCall *call, TransferSide *side, Scalar count, Scalar pitch) {
    if (!scalar_is(count, 0))
        side->start = path_binary(call->path, OP_ADD, side->start, times(call, count, pitch));
}

static Transfer begin(const RoutineCall *call, ActorKind kind, const char *stream) {
    Transfer transfer =
        transfer_new(call->path, kind, call->node, call->operands, routine_position(call->routine, stream));
    path_use_handle(call->path, transfer.actor, routine_argument(call, stream, 0));
    transfer.has_rows = true;
    return transfer;
}

static void read_extent(const RoutineCall *call, uint32_t index, int64_t offset, Transfer *transfer) {
    transfer->row_bytes = size_field(call, index, offset);
    transfer->rows = size_field(call, index, offset + AXIS_Y);
    transfer->slices = size_field(call, index, offset + AXIS_Z);
}

static TransferSide pitched_side(const RoutineCall *call, int64_t offset) {
    const Scalar pitch = size_field(call, 0, offset + PITCHED_PITCH);
    return (TransferSide){.start = field(call, 0, offset, &IR_ADDRESS),
                          .pitch = pitch,
                          .slice_pitch = times(call, pitch, size_field(call, 0, offset + PITCHED_ROWS))};
}

void volume_allocate(const RoutineCall *call) {
    Path *path = call->path;
    Transfer shape;
    read_extent(call, 1, 0, &shape);
    const Scalar pitch = path_pitch_for(path, shape.row_bytes);
    const Scalar pointer = path_allocate(
        path, call->node, SPACE_DEVICE, times(call, times(call, pitch, shape.rows), shape.slices),
        (Provenance){.name = ir_name_of(ir_without_conversions(call->node->children[0])),
                     .allocator = call->node->function->model->name,
                     .family = FAMILY_DEVICE});
    const Scalar fields[] = {pointer, pitch, shape.row_bytes, shape.rows};
    for (int64_t i = 0; i < (int64_t)G_N_ELEMENTS(fields); i++)
        machine_store(path->machine, call->node,
                      machine_offset(path->machine, call->operands[0], i * IR_SIZE.size),
                      i ? &IR_SIZE : &IR_ADDRESS, value_uniform(fields[i]));
}

void volume_fill(const RoutineCall *call) {
    Transfer transfer = begin(call, ACTOR_FILL, "stream");
    read_extent(call, 2, 0, &transfer);
    transfer.target = pitched_side(call, 0);
    transfer_fill(&transfer);
}

static bool is_array(const RoutineCall *call, Scalar handle) {
    return handle.region && path_region(call->path, handle)->provenance.family == FAMILY_ARRAY;
}

// False if it is unknown whether that side is a CUDA array.
static bool read_side(const RoutineCall *call, int64_t offset, Scalar row_bytes, TransferSide *side) {
    const Scalar array = field(call, 0, offset, &IR_ADDRESS);
    *side = (TransferSide){.start = array, .pitch = row_bytes};
    if (!scalar_is(array, 0)) return is_array(call, array);
    *side = pitched_side(call, offset + PARMS_POINTER);
    move_start(call, side, size_field(call, 0, offset + PARMS_POSITION), scalar_exact(1));
    move_start(call, side, size_field(call, 0, offset + PARMS_POSITION + AXIS_Y), side->pitch);
    move_start(call, side, size_field(call, 0, offset + PARMS_POSITION + AXIS_Z), side->slice_pitch);
    return true;
}

bool volume_copy(const RoutineCall *call) {
    Transfer transfer = begin(call, ACTOR_COPY, "stream");
    read_extent(call, 0, PARMS_EXTENT, &transfer);
    transfer.kind = field(call, 0, PARMS_KIND, &IR_UNSIGNED);
    if (!read_side(call, 0, transfer.row_bytes, &transfer.source) ||
        !read_side(call, PARMS_TARGET, transfer.row_bytes, &transfer.target))
        return false;
    transfer_copy(&transfer);
    // With an array the width counts its elements, whose size is not followed, so more may have been written.
    if (is_array(call, transfer.source.start) && transfer.target.start.region)
        memory_escape(call->path->memory, path_region(call->path, transfer.target.start), true, false);
    return true;
}

// A pitch of 0 stands for the width.
static bool read_plane(const RoutineCall *call, int64_t offset, Scalar row_bytes, TransferSide *side,
                       bool *is_host) {
    const Scalar type = field(call, 0, offset + SIDE_TYPE, &IR_UNSIGNED);
    *is_host = scalar_is(type, MEMORY_HOST);
    if (!*is_host && !scalar_is(type, MEMORY_DEVICE)) return false;
    const Scalar pitch = size_field(call, 0, offset + SIDE_PITCH);
    *side =
        (TransferSide){.start = field(call, 0, offset + (*is_host ? SIDE_HOST : SIDE_DEVICE), &IR_ADDRESS),
                       .pitch = scalar_is(pitch, 0) ? row_bytes : pitch};
    move_start(call, side, size_field(call, 0, offset), scalar_exact(1));
    move_start(call, side, size_field(call, 0, offset + SIDE_Y), side->pitch);
    return true;
}

bool volume_copy_by_driver(const RoutineCall *call) {
    static const CopyKind KINDS[2][2] = {{COPY_ON_DEVICE, COPY_TO_HOST}, {COPY_TO_DEVICE, COPY_HOST_TO_HOST}};
    Transfer transfer = begin(call, ACTOR_COPY, "hStream");
    transfer.row_bytes = size_field(call, 0, PLANE_WIDTH);
    transfer.rows = size_field(call, 0, PLANE_HEIGHT);
    bool from_host = false;
    bool to_host = false;
    if (!read_plane(call, 0, transfer.row_bytes, &transfer.source, &from_host) ||
        !read_plane(call, PLANE_TARGET, transfer.row_bytes, &transfer.target, &to_host))
        return false;
    transfer.kind = scalar_exact(KINDS[from_host][to_host]);
    transfer_copy(&transfer);
    return true;
}

// After the element's size come the source and its step, and then the target and its step. A matrix's columns
// are the copy's rows, and so are a vector's elements.
void volume_copy_matrix(const RoutineCall *call) {
    Transfer transfer = begin(call, ACTOR_COPY, "stream");
    const Scalar size = routine_argument(call, "elemSize", 0);
    const Scalar height = routine_argument(call, "rows", 1);
    TransferSide *sides[] = {&transfer.source, &transfer.target};
    transfer.has_rows = false;
    for (uint32_t i = 0, at = routine_position(call->routine, "elemSize"); i < G_N_ELEMENTS(sides);
         i++, at += 2) {
        const Scalar step = call->operands[at + 1].one;
        *sides[i] = (TransferSide){.start = call->operands[at].one,
                                   .pitch = times(call, step, size),
                                   .argument = call->node->children[at]};
        transfer.has_rows |= step.fingerprint != height.fingerprint;
    }
    const Scalar count = routine_argument(call, routine_node(call, "n") ? "n" : "cols", 0);
    transfer.row_bytes = times(call, transfer.has_rows ? height : times(call, height, count), size);
    if (transfer.has_rows) transfer.rows = count;
    transfer.kind = scalar_exact(call->routine->kind == ROUTINE_UPLOAD ? COPY_TO_DEVICE : COPY_TO_HOST);
    transfer_copy(&transfer);
}
