// Copies and fills, by the runtime or by the C library.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

typedef struct {
    Path *path;
    const IrNode *node;
    const Value *operands;
    const CallModel *model;
    Actor actor;
    Stream *stream; // NULL for the C library's.
    Scalar row_bytes;
} Transfer;

static Transfer begin_transfer(Path *path, ActorKind kind, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    Transfer transfer = {path,
                         node,
                         operands,
                         model,
                         path_actor(path, model->is_runtime ? kind : ACTOR_CALL, node),
                         NULL,
                         operand_at(node, operands, model->bytes, 0)};
    if (!model->is_runtime) return transfer;
    machine_use(path->machine, node, value_uniform(transfer.row_bytes), USE_AS_INDEX);
    count_note_transfer(path, node, transfer.row_bytes);
    transfer.stream = path_stream(path, operand_at(node, operands, model->stream, 0));
    transfer.actor.stream = transfer.stream->kind;
    transfer.actor.stream_argument = model->stream ? node->children[model->stream - 1] : NULL;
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
    if (!is_pointer && (!holder || holder->space == SPACE_UNKNOWN ||
                        (holder->provenance.variable && holder->space >= SPACE_MANAGED)))
        return operand;
    BufferUse use = path_describe_use(path, path_actor(path, ACTOR_CALL, node),
                                      is_pointer ? cell->value.one : operand, scalar_exact(0), false);
    use.is_symbol_operand = true;
    use.is_symbol_pointer = is_pointer;
    use.is_no_symbol = !is_pointer;
    path_record_use(path, &use);
    return size_unknown();
}

static Scalar address_at(const Transfer *transfer, uint8_t position) {
    const Scalar address = transfer->operands[position - 1].one;
    if (position != transfer->model->symbol) return address;
    return path_binary(transfer->path, OP_ADD, path_symbol(transfer->path, transfer->node, address),
                       operand_at(transfer->node, transfer->operands, transfer->model->offset, 0));
}

static Scalar extent_of(const Transfer *transfer, uint8_t pitch) {
    if (!pitch) return transfer->row_bytes;
    Path *path = transfer->path;
    const Scalar last_row =
        path_binary(path, OP_SUBTRACT, transfer->operands[transfer->model->rows - 1].one, scalar_exact(1));
    return path_binary(path, OP_ADD,
                       path_binary(path, OP_MULTIPLY, last_row, transfer->operands[pitch - 1].one),
                       transfer->row_bytes);
}

static Rectangle rectangle_of(const Transfer *transfer, Scalar start, uint8_t pitch) {
    return (Rectangle){start, pitch ? transfer->operands[pitch - 1].one : transfer->row_bytes,
                       transfer->row_bytes,
                       operand_at(transfer->node, transfer->operands, transfer->model->rows, 1)};
}

// The runtime looks at the pitches only where there is a second row.
static bool has_valid_pitch(const Transfer *transfer, uint8_t pitch, const char *parameter) {
    if (!pitch) return true;
    const Scalar rows =
        symbols_settle(transfer->path->symbols, transfer->operands[transfer->model->rows - 1].one);
    return (rows.certainty == EXACT && rows.number <= 1) ||
           path_require_at_least(
               transfer->path,
               (Refusal){.kind = REFUSED_PITCH, .actor = transfer->actor, .parameter = parameter},
               transfer->operands[pitch - 1].one, transfer->row_bytes, false);
}

static bool is_refused(const Transfer *transfer) {
    const CallModel *model = transfer->model;
    if (has_valid_pitch(transfer, model->target_pitch, "the destination's pitch") &&
        has_valid_pitch(transfer, model->source_pitch, "the source's pitch"))
        return false;
    // What follows from the missing data has the same cause.
    path_escape(transfer->path, transfer->node->children[model->target - 1],
                transfer->operands[model->target - 1].one, false);
    return true;
}

static Buffer use_side(const Transfer *transfer, Scalar address, bool writes) {
    Path *path = transfer->path;
    const CallModel *model = transfer->model;
    const uint8_t position = writes ? model->target : model->source;
    const Scalar bytes = extent_of(transfer, writes ? model->target_pitch : model->source_pitch);
    const IrType *type = pointee_of(transfer->node->children[position - 1]);
    if (!transfer->stream) {
        path_host_access(path, transfer->actor, address, bytes, type, writes);
        return (Buffer){0};
    }
    overflow_check_offset(path, transfer->node, address, transfer->row_bytes, 1);
    BufferUse use = path_describe_use(path, transfer->actor, address, bytes, writes);
    use.type = type;
    use.is_symbol_operand = position == model->symbol;
    path_record_use(path, &use);
    // Of a length that is unknown, only the first byte is sure.
    const Scalar row = symbols_settle(path->symbols, transfer->row_bytes);
    stream_touch(path, transfer->stream, &use,
                 (Span){address.fingerprint, row.certainty == EXACT ? row.number : 1,
                        writes ? ACCESS_WRITE : ACCESS_READ});
    return use.buffer;
}

static void overwrite(const Transfer *transfer, Scalar to, Scalar from) {
    Path *path = transfer->path;
    Region *target = path_region(path, to);
    const Region *source = path_region(path, from);
    const Scalar bytes = symbols_value(path->symbols, transfer->row_bytes);
    if (!target) return;
    if (bytes.certainty != EXACT || to.certainty != EXACT || transfer->model->rows) region_forget_all(target);
    if (bytes.certainty == UNKNOWN || bytes.number <= 0) return;
    if (source && !transfer->model->rows)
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
    if (!transfer->model->is_async)
        return !to_device ||
               !(from_device || (source->space == SPACE_PAGEABLE && !source->provenance.is_lent));
    return (!to_device && target->space <= SPACE_PAGEABLE) ||
           (!from_device && source->space <= SPACE_PAGEABLE) ||
           (!to_device && !from_device && kind == COPY_HOST_TO_HOST);
}

void path_copy(Path *path, const IrNode *node, const Value *operands) {
    const Transfer transfer = begin_transfer(path, ACTOR_COPY, node, operands);
    const CallModel *model = transfer.model;
    if (is_refused(&transfer)) return;
    const Scalar to = address_at(&transfer, model->target);
    const Scalar from = address_at(&transfer, model->source);
    Clock before = {0};
    // How a copy between devices is ordered on each isn't followed, so it is taken to wait for everything.
    if (model->spans_devices) path_wait_for_all(path);
    if (transfer.stream) {
        stream_enqueue(path, transfer.stream);
        before = transfer.stream->clock;
        before.done[transfer.stream->index]--;
    }
    Copy copy = {.actor = transfer.actor,
                 .source = use_side(&transfer, from, false),
                 .bytes = amount_of(symbols_value(path->symbols, transfer.row_bytes))};
    copy.may_be_swapped =
        space_is_device(copy.source.space)
            ? !path_usage(path, path_region(path, from))->is_filled
            : from.region && !path_region(path, from)->changed_at && !path_region(path, from)->escaped;
    copy.target = use_side(&transfer, to, true);
    overwrite(&transfer, to, from);
    const Rectangle sides[] = {rectangle_of(&transfer, from, model->source_pitch),
                               rectangle_of(&transfer, to, model->target_pitch)};
    output_copy(path, transfer.actor, &sides[0], &sides[1]);
    if (!transfer.stream) return;

    const Scalar kind = symbols_settle(path->symbols, operand_at(node, operands, model->kind, COPY_INFERRED));
    copy.kind = kind.certainty == EXACT && kind.number >= 0 && kind.number < COPY_INFERRED
                    ? (CopyKind)kind.number
                    : COPY_INFERRED;
    if (path_is_news(path, hash_mix(copy.kind, copy.target.space * 16U + copy.source.space),
                     copy.actor.place))
        g_array_append_val(path->analysis->facts->copies, copy);
    if (model->spans_devices || copy_waits(&transfer, copy.kind, &copy.target, &copy.source))
        path_wait_for(path, &transfer.stream->clock);
    else if (!model->is_async && copy.source.space == SPACE_PAGEABLE)
        path_wait_for(path, &before);
}

// The value as it was before the call converted it to int.
static void record_fill(const Transfer *transfer) {
    Path *path = transfer->path;
    const IrNode *argument = transfer->node->children[transfer->model->value - 1];
    const IrNode *written =
        argument->kind == IR_UNARY && argument->is_implicit ? argument->children[0] : argument;
    const bool is_real = written->type->kind == TYPE_REAL;
    if (written->traits & (TRAIT_WRITES | TRAIT_CALLS)) return;
    const Scalar value =
        symbols_settle(path->symbols, is_real ? evaluate(path->machine, written).one
                                              : transfer->operands[transfer->model->value - 1].one);
    const Fill fill = {transfer->actor,
                       argument,
                       is_real,
                       is_real ? scalar_as_real(value) : (double)value.number,
                       pointee_of(transfer->node->children[0]),
                       amount_of(symbols_value(path->symbols, transfer->row_bytes))};
    if (value.certainty == EXACT && path_is_news(path, value.fingerprint, fill.actor.place))
        g_array_append_val(path->analysis->facts->fills, fill);
}

// A struct that is cleared holds settings, where an array holds data. A global one is left unknown: it is
// filled in far away, and paths on which that fails seem to go on with its zeros.
static void clear_settings(const Transfer *transfer) {
    const IrType *type = pointee_of(transfer->node->children[0]);
    const Region *region = path_region(transfer->path, transfer->operands[0].one);
    if (type && type->kind == TYPE_RECORD && scalar_is(transfer->row_bytes, type->size) &&
        scalar_is(transfer->operands[transfer->model->value - 1].one, 0) && region &&
        region->space <= SPACE_PAGEABLE && (region->owner || !region->provenance.variable))
        machine_zero(transfer->path->machine, transfer->node, transfer->operands[0], type);
}

void path_fill(Path *path, const IrNode *node, const Value *operands) {
    const Transfer transfer = begin_transfer(path, ACTOR_FILL, node, operands);
    if (is_refused(&transfer)) return;
    const Scalar to = operands[0].one;
    if (transfer.stream) stream_enqueue(path, transfer.stream);
    const Buffer target = use_side(&transfer, to, true);
    overwrite(&transfer, to, size_unknown());
    output_write(path, to);
    if (!transfer.stream) clear_settings(&transfer);
    if (!transfer.stream) return;
    record_fill(&transfer);
    if (!transfer.model->is_async && !space_is_device(target.space))
        path_wait_for(path, &transfer.stream->clock);
}
