// Copies and fills, by the runtime or by the C library.
#include "analyzer/host/transfers.h"

#include "analyzer/ir/query.h"

Transfer transfer_new(Path *path, ActorKind kind, const IrNode *node, const Value *operands,
                      uint32_t stream) {
    const bool is_runtime = node->function->model->is_runtime;
    Transfer transfer = {.path = path,
                         .actor = path_actor(path, is_runtime ? kind : ACTOR_CALL, node),
                         .rows = scalar_exact(1),
                         .slices = scalar_exact(1),
                         .kind = scalar_exact(COPY_INFERRED),
                         .is_async = stream != 0};
    if (!is_runtime) return transfer;
    transfer.stream = path_stream(path, stream ? operands[stream - 1].one : scalar_exact(0));
    transfer.actor.stream = transfer.stream->kind;
    transfer.actor.stream_argument = stream ? node->children[stream - 1] : NULL;
    return transfer;
}

// The template overloads take the variable by reference, so `&variable` arrives as the address of a pointer
// to it.
Scalar path_symbol(Path *path, const IrNode *node, Scalar operand) {
    const Region *holder = path_region(path, operand);
    const Cell *cell =
        holder && holder->owner ? region_find(holder, operand.number, (uint32_t)IR_ADDRESS.size) : NULL;
    const Region *pointed = cell ? path_region(path, cell->value.one) : NULL;
    const bool is_pointer = pointed && pointed->provenance.variable && space_is_device(pointed->space);
    const IrVariable *variable = holder ? holder->provenance.variable : NULL;
    // A host compiler drops the __constant__ from a declaration, so only the definition tells.
    if (variable && variable->storage == STORAGE_HOST && !variable->is_defined) return size_unknown();
    if (!is_pointer &&
        (!holder || holder->space == SPACE_UNKNOWN || (variable && holder->space >= SPACE_MANAGED)))
        return operand;
    BufferUse use = path_describe_use(path, path_actor(path, ACTOR_CALL, node),
                                      is_pointer ? cell->value.one : operand, scalar_exact(0), false);
    use.is_symbol_operand = true;
    use.is_symbol_pointer = is_pointer;
    use.is_no_symbol = !is_pointer;
    path_record_use(path, &use);
    return size_unknown();
}

static TransferSide side_at(const Transfer *transfer, const Value *operands, uint8_t position,
                            uint8_t pitch) {
    const IrNode *node = transfer->actor.place.node;
    const CallModel *model = transfer->actor.model;
    if (!position) return (TransferSide){.start = size_unknown()};
    TransferSide side = {.start = operands[position - 1].one,
                         .pitch = pitch ? operands[pitch - 1].one : transfer->row_bytes,
                         .argument = node->children[position - 1],
                         .is_symbol = position == model->symbol};
    if (side.is_symbol)
        side.start = path_binary(transfer->path, OP_ADD, path_symbol(transfer->path, node, side.start),
                                 operand_at(node, operands, model->offset, 0));
    return side;
}

// As the call's row in the table describes it.
static Transfer read_transfer(Path *path, ActorKind kind, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    Transfer transfer = transfer_new(path, kind, node, operands, model->stream);
    transfer.row_bytes = operand_at(node, operands, model->bytes, 0);
    if (model->unit)
        transfer.row_bytes = path_binary(path, OP_MULTIPLY, transfer.row_bytes, scalar_exact(model->unit));
    transfer.rows = operand_at(node, operands, model->rows, 1);
    transfer.has_rows = model->rows != 0;
    transfer.kind =
        operand_at(node, operands, model->kind, model->is_directed ? model->direction : COPY_INFERRED);
    transfer.target = side_at(&transfer, operands, model->target, model->target_pitch);
    transfer.source = side_at(&transfer, operands, model->source, model->source_pitch);
    return transfer;
}

static Scalar start_of_last(Path *path, Scalar count, Scalar pitch) {
    return path_binary(path, OP_MULTIPLY, path_binary(path, OP_SUBTRACT, count, scalar_exact(1)), pitch);
}

static Scalar extent_of(const Transfer *transfer, const TransferSide *side) {
    if (!transfer->has_rows) return transfer->row_bytes;
    Path *path = transfer->path;
    if (scalar_is(transfer->rows, 0) || scalar_is(transfer->slices, 0) || scalar_is(transfer->row_bytes, 0))
        return scalar_exact(0);
    const Scalar slice =
        path_binary(path, OP_ADD, start_of_last(path, transfer->rows, side->pitch), transfer->row_bytes);
    return scalar_is(transfer->slices, 1)
               ? slice
               : path_binary(path, OP_ADD, start_of_last(path, transfer->slices, side->slice_pitch), slice);
}

// Slices count as more rows, with any that lie between them.
static Rectangle rectangle_of(const Transfer *transfer, const TransferSide *side) {
    Path *path = transfer->path;
    Rectangle rectangle = {side->start, transfer->has_rows ? side->pitch : transfer->row_bytes,
                           transfer->row_bytes, transfer->rows};
    if (!scalar_is(transfer->slices, 1))
        rectangle.rows =
            path_binary(path, OP_ADD,
                        start_of_last(path, transfer->slices,
                                      path_binary(path, OP_DIVIDE, side->slice_pitch, side->pitch)),
                        transfer->rows);
    return rectangle;
}

// cudaMemcpy2D refuses a short pitch even for one row. Of other calls, and of a pitch of 0, that is not
// known.
static bool has_valid_pitch(const Transfer *transfer, const TransferSide *side, const char *parameter) {
    const Scalar rows = symbols_settle(transfer->path->symbols, transfer->rows);
    const int64_t least_rows =
        transfer->actor.model->effect == CALL_COPY && !scalar_is(side->pitch, 0) ? 1 : 2;
    return !transfer->has_rows || (rows.certainty == EXACT && rows.number < least_rows) ||
           path_require_at_least(
               transfer->path,
               (Refusal){.kind = REFUSED_PITCH, .actor = transfer->actor, .parameter = parameter},
               side->pitch, transfer->row_bytes, false);
}

// False if the call is refused.
static bool begin(const Transfer *transfer) {
    if (!transfer->stream) return true;
    Path *path = transfer->path;
    machine_use(path->machine, transfer->actor.place.node, value_uniform(transfer->row_bytes), USE_AS_INDEX);
    count_note_transfer(path, transfer->actor.place.node, transfer->row_bytes);
    if (has_valid_pitch(transfer, &transfer->target, "the destination's pitch") &&
        (transfer->actor.kind == ACTOR_FILL ||
         has_valid_pitch(transfer, &transfer->source, "the source's pitch")))
        return true;
    // What follows from the missing data has the same cause.
    Region *target = path_region(path, transfer->target.start);
    if (target) memory_escape(path->memory, target, true, false);
    return false;
}

static Buffer use_side(const Transfer *transfer, bool writes) {
    Path *path = transfer->path;
    const TransferSide *side = writes ? &transfer->target : &transfer->source;
    const Scalar bytes = extent_of(transfer, side);
    const IrType *type = side->argument ? pointee_of(side->argument) : NULL;
    if (!transfer->stream) {
        path_host_access(path, transfer->actor, side->start, bytes, type, writes);
        return (Buffer){0};
    }
    overflow_check_offset(path, transfer->actor.place.node, side->start, transfer->row_bytes, 1);
    BufferUse use = path_describe_use(path, transfer->actor, side->start, bytes, writes);
    use.type = type;
    use.is_symbol_operand = side->is_symbol;
    path_record_use(path, &use);
    // Where in a CUDA array the bytes lie is not followed.
    if (use.buffer.provenance.family == FAMILY_ARRAY) return use.buffer;
    // Of a length that is unknown, only the first byte is sure.
    const Scalar row = symbols_settle(path->symbols, transfer->row_bytes);
    stream_touch(path, transfer->stream, &use,
                 (Span){side->start.fingerprint, row.certainty == EXACT ? row.number : 1,
                        writes ? ACCESS_WRITE : ACCESS_READ});
    return use.buffer;
}

static void overwrite(const Transfer *transfer) {
    Path *path = transfer->path;
    const Scalar to = transfer->target.start;
    const Scalar from = transfer->source.start;
    Region *target = path_region(path, to);
    const Region *source = path_region(path, from);
    const Scalar bytes = symbols_value(path->symbols, transfer->row_bytes);
    if (!target) return;
    if (bytes.certainty != EXACT || to.certainty != EXACT || transfer->has_rows) region_forget_all(target);
    if (bytes.certainty == UNKNOWN || bytes.number <= 0) return;
    if (source && !transfer->has_rows)
        region_copy(path->memory, target, (int64_t)to.fingerprint, source, (int64_t)from.fingerprint,
                    bytes.number);
    else
        region_forget(target, (int64_t)to.fingerprint, bytes.number);
}

// Where the documentation says only that a copy may wait, it is taken to.
static bool copy_waits(const Transfer *transfer, CopyKind kind, const Buffer *target, const Buffer *source) {
    const bool to_device =
        space_is_device(target->space) ||
        (target->space == SPACE_UNKNOWN && (kind == COPY_TO_DEVICE || kind == COPY_ON_DEVICE));
    const bool from_device =
        space_is_device(source->space) ||
        (source->space == SPACE_UNKNOWN && (kind == COPY_TO_HOST || kind == COPY_ON_DEVICE));
    if (!transfer->is_async)
        return !to_device ||
               !(from_device || (source->space == SPACE_PAGEABLE && !source->provenance.is_lent));
    return (!to_device && target->space <= SPACE_PAGEABLE) ||
           (!from_device && source->space <= SPACE_PAGEABLE) ||
           (!to_device && !from_device && kind == COPY_HOST_TO_HOST) ||
           (space_is_host(target->space) && space_is_host(source->space));
}

typedef struct {
    const IrNode *copy;
    bool is_found;
} TwinSearch;

static void find_twin(const IrNode *node, void *context) {
    TwinSearch *search = context;
    const IrNode *copy = search->copy;
    const CallModel *model = copy->function->model;
    if (node->kind != IR_CALL || node->function != copy->function) return;
    search->is_found |= ir_same_value(node->children[model->target - 1], copy->children[model->target - 1]) &&
                        ir_same_value(node->children[model->source - 1], copy->children[model->source - 1]) &&
                        !ir_same_value(node->children[model->kind - 1], copy->children[model->kind - 1]);
}

// Where a function copies the same pointers in several ways, a stored tag says where they lie, and picks the
// way.
static bool kind_is_guessed(const Transfer *transfer) {
    const Machine *machine = transfer->path->machine;
    TwinSearch search = {transfer->actor.place.node, false};
    if (transfer->actor.model->kind && machine->doubt.on_data)
        ir_walk(machine->frame->function->body, find_twin, &search);
    return search.is_found;
}

void transfer_copy(const Transfer *transfer) {
    if (!begin(transfer)) return;
    Path *path = transfer->path;
    Stream *stream = transfer->stream;
    const bool spans_devices = transfer->actor.model->spans_devices;
    Region *source = path_region(path, transfer->source.start);
    Clock before = {0};
    // How a copy between devices is ordered on each isn't followed, so it is taken to wait for everything.
    if (spans_devices) path_wait_for_all(path);
    if (stream) {
        stream_enqueue(path, stream);
        before = stream->clock;
        before.done[stream->index]--;
    }
    Copy copy = {.actor = transfer->actor,
                 .source = use_side(transfer, false),
                 .bytes = amount_of(symbols_value(path->symbols, transfer->row_bytes))};
    copy.may_be_swapped = space_is_device(copy.source.space)
                              ? !path_usage(path, source)->is_filled
                              : source && !source->changed_at && !source->escaped;
    copy.target = use_side(transfer, true);
    const Rectangle sides[] = {rectangle_of(transfer, &transfer->source),
                               rectangle_of(transfer, &transfer->target)};
    output_copy(path, transfer->actor, &sides[0], &sides[1]);
    overwrite(transfer);
    if (!stream) return;

    const Scalar kind = symbols_settle(path->symbols, transfer->kind);
    copy.kind = kind.certainty == EXACT && kind.number >= 0 && kind.number < COPY_INFERRED
                    ? (CopyKind)kind.number
                    : COPY_INFERRED;
    if (!kind_is_guessed(transfer) &&
        path_is_news(path, hash_mix(copy.kind, copy.target.space * 16U + copy.source.space),
                     copy.actor.place))
        g_array_append_val(path->analysis->facts->copies, copy);
    if (spans_devices || copy_waits(transfer, copy.kind, &copy.target, &copy.source))
        path_wait_for(path, &stream->clock);
    else if (!transfer->is_async && copy.source.space == SPACE_PAGEABLE)
        path_wait_for(path, &before);
}

void path_copy(Path *path, const IrNode *node, const Value *operands) {
    const Transfer transfer = read_transfer(path, ACTOR_COPY, node, operands);
    transfer_copy(&transfer);
}

// The value as it was before the call converted it to int.
static void record_fill(const Transfer *transfer, Scalar given) {
    Path *path = transfer->path;
    const IrNode *argument = transfer->actor.place.node->children[transfer->actor.model->value - 1];
    const IrNode *written =
        argument->kind == IR_UNARY && argument->is_implicit ? argument->children[0] : argument;
    const bool is_real = written->type->kind == TYPE_REAL;
    if (written->traits & (TRAIT_WRITES | TRAIT_CALLS)) return;
    const Scalar value =
        symbols_settle(path->symbols, is_real ? evaluate(path->machine, written).one : given);
    const Fill fill = {transfer->actor,
                       argument,
                       is_real,
                       is_real ? scalar_as_real(value) : (double)value.number,
                       pointee_of(transfer->target.argument),
                       amount_of(symbols_value(path->symbols, transfer->row_bytes))};
    if (value.certainty == EXACT && path_is_news(path, value.fingerprint, fill.actor.place))
        g_array_append_val(path->analysis->facts->fills, fill);
}

// A struct that is cleared holds settings, where an array holds data. A global one is left unknown: it is
// filled in far away, and paths on which that fails seem to go on with its zeros.
static void clear_settings(const Transfer *transfer, Scalar value) {
    const IrType *type = pointee_of(transfer->target.argument);
    const Region *region = path_region(transfer->path, transfer->target.start);
    if (type && type->kind == TYPE_RECORD && scalar_is(transfer->row_bytes, type->size) &&
        scalar_is(value, 0) && region && region->space <= SPACE_PAGEABLE &&
        (region->owner || !region->provenance.variable))
        machine_zero(transfer->path->machine, transfer->actor.place.node,
                     value_uniform(transfer->target.start), type);
}

void transfer_fill(const Transfer *transfer) {
    if (!begin(transfer)) return;
    Path *path = transfer->path;
    if (transfer->stream) stream_enqueue(path, transfer->stream);
    const Buffer target = use_side(transfer, true);
    overwrite(transfer);
    const Rectangle filled = rectangle_of(transfer, &transfer->target);
    output_fill(path, transfer->actor, &filled);
    if (transfer->stream && !transfer->is_async && !space_is_device(target.space))
        path_wait_for(path, &transfer->stream->clock);
}

void path_fill(Path *path, const IrNode *node, const Value *operands) {
    const Transfer transfer = read_transfer(path, ACTOR_FILL, node, operands);
    const Scalar value = operands[transfer.actor.model->value - 1].one;
    transfer_fill(&transfer);
    if (!transfer.stream)
        clear_settings(&transfer, value);
    else if (!transfer.actor.model->unit)
        record_fill(&transfer, value);
}
