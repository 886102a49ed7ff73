// The scalars, vectors and matrices that a routine is given: how far each reaches, and on which side.
#include "analyzer/host/routines.h"
#include "analyzer/host/traces.h"

// The values of cublasPointerMode_t.
enum { POINTER_MODE_HOST, POINTER_MODE_DEVICE };

// As it is stored. A vector is one row.
typedef struct {
    Scalar rows, columns, step;
    const char *rows_name; // NULL for a vector.
    bool is_known;
} Layout;

static Layout layout_of(const RoutineCall *call, const Operand *operand) {
    const Scalar choice = routine_argument(call, operand->choice, 0);
    const char *first = choice.number ? operand->other_length : operand->length;
    const char *second = choice.number ? operand->length : operand->other_length;
    const Scalar length = routine_argument(call, first, 1);
    Layout layout = {length, operand->shape == SHAPE_SQUARE ? length : routine_argument(call, second, 1),
                     routine_node(call, operand->step) ? routine_argument(call, operand->step, 0) : length,
                     first, choice.certainty == EXACT};
    if (operand->shape != SHAPE_VECTOR) return layout;
    // A negative step goes backwards from the last element.
    Scalar step = routine_argument(call, operand->step, 1);
    if (step.certainty == EXACT && step.number < 0)
        step = path_binary(call->path, OP_SUBTRACT, scalar_exact(0), step);
    return (Layout){scalar_exact(1), length, step, NULL, layout.is_known};
}

// Only a number that the host holds is known.
static bool is_surely_not_zero(const RoutineCall *call, const char *factor) {
    const Scalar address = routine_argument(call, factor, 0);
    const Region *region = path_region(call->path, address);
    const IrType *type = pointee_of(routine_node(call, factor));
    const Cell *cell =
        region && type ? region_find(region, (int64_t)address.fingerprint, (uint32_t)type->size) : NULL;
    return cell && cell->is_real && cell->value.one.certainty == EXACT &&
           scalar_as_real(cell->value.one) != 0;
}

static OperandUse use_of(const RoutineCall *call, const Operand *operand) {
    return operand->factor && !is_surely_not_zero(call, operand->factor) ? operand->use & ~OPERAND_READ
                                                                         : operand->use;
}

static bool is_one_of_the_sizes(const RoutineCall *call, Scalar value) {
    static const char *const SIZES[] = {"m", "n", "k"};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
        if (routine_argument(call, SIZES[i], 0).fingerprint == value.fingerprint) return true;
    return false;
}

static bool is_empty(const RoutineCall *call) {
    static const char *const SIZES[] = {"m", "n", "num", "batchCount", "batchSize"};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        const Scalar size = routine_argument(call, SIZES[i], 1);
        if (size.certainty == EXACT && size.number <= 0) return true;
    }
    return false;
}

static bool has_valid_step(const RoutineCall *call, const Operand *operand) {
    if ((operand->shape != SHAPE_MATRIX && operand->shape != SHAPE_SQUARE) || !operand->step ||
        !use_of(call, operand))
        return true;
    const Layout layout = layout_of(call, operand);
    const Refusal refusal = {.kind = REFUSED_LEADING_DIMENSION,
                             .actor = path_actor(call->path, ACTOR_LIBRARY, call->node),
                             .parameter = operand->step,
                             .bound = layout.rows_name};
    return !layout.is_known || path_require_at_least(call->path, refusal, layout.step, layout.rows,
                                                     is_one_of_the_sizes(call, layout.step));
}

bool operands_are_valid(const RoutineCall *call) {
    const Operand *operand = call->routine->operands;
    while (operand->name && has_valid_step(call, operand)) operand++;
    if (!operand->name) return true;
    // What follows from the missing results has the same cause.
    for (uint32_t i = 1; i < call->node->count; i++)
        path_escape(call->path, call->node->children[i], call->operands[i].one, false);
    return false;
}

static void forget_result(const RoutineCall *call, const Operand *operand) {
    if (operand->use & OPERAND_WRITTEN)
        path_escape(call->path, routine_node(call, operand->name), routine_argument(call, operand->name, 0),
                    false);
}

// In the host's mode the call reads a scalar at once, and waits until it has written a result.
static void touch_scalar(const RoutineCall *call, const Work *work, const Operand *operand) {
    Path *path = call->path;
    const Scalar mode = handle_get(path, call->operands[0].one, SETTING_POINTER_MODE);
    const Scalar address = routine_argument(call, operand->name, 0);
    const IrType *type = routine_node(call, operand->name)->type->element;
    const Scalar bytes = scalar_exact(type && type->size ? type->size : 1);
    const bool writes = operand->use & OPERAND_WRITTEN;
    if (scalar_is(mode, POINTER_MODE_DEVICE)) {
        work_touch(work, (Stretch){address, bytes, bytes, NULL, operand->use});
        return;
    }
    if (writes) path_wait_for(path, &work->stream->clock);
    if (writes) output_write(path, address);
    Actor host = work->actor;
    host.kind = ACTOR_HOST;
    if (scalar_is(mode, POINTER_MODE_HOST)) path_host_access(path, host, address, bytes, NULL, writes);
    forget_result(call, operand);
}

static Scalar batch_of(const RoutineCall *call) {
    return routine_argument(call, routine_node(call, "batchSize") ? "batchSize" : "batchCount", 1);
}

// The matrices themselves are wherever the pointers lead.
static void touch_table(const RoutineCall *call, const Work *work, const Operand *operand) {
    Path *path = call->path;
    const Scalar address = routine_argument(call, operand->name, 0);
    const Scalar bytes = path_binary(path, OP_MULTIPLY, batch_of(call), scalar_exact(IR_ADDRESS.size));
    work_touch(work, (Stretch){address, bytes, bytes, routine_node(call, operand->name)->type->element,
                               OPERAND_READ});
    const Region *table = path_region(path, address);
    if (table && operand->use & OPERAND_WRITTEN) escape_pointed(path, table);
}

static Scalar past_the_last(Path *path, Scalar count, Scalar step, Scalar each) {
    if (step.fingerprint == each.fingerprint) return path_binary(path, OP_MULTIPLY, count, each);
    return path_binary(
        path, OP_ADD,
        path_binary(path, OP_MULTIPLY, path_binary(path, OP_SUBTRACT, count, scalar_exact(1)), step), each);
}

static void touch_elements(const RoutineCall *call, const Work *work, const Operand *operand) {
    Path *path = call->path;
    const IrType *element = routine_node(call, operand->name)->type->element;
    const Scalar type = routine_argument(call, operand->type, -1);
    const int64_t size = element->size             ? element->size
                         : type.certainty == EXACT ? data_type_bytes(type.number)
                                                   : 0;
    const Layout layout = layout_of(call, operand);
    Stretch stretch = {routine_argument(call, operand->name, 0), size_unknown(), size_unknown(),
                       element->size ? element : NULL, use_of(call, operand)};
    if (!stretch.use) return;
    if (operand->shape == SHAPE_UNKNOWN || scalar_is(layout.rows, 0) || scalar_is(layout.columns, 0)) {
        stretch.bytes = stretch.dense_bytes = scalar_exact(0);
    } else if (size && layout.is_known) {
        Scalar count = past_the_last(path, layout.columns, layout.step, layout.rows);
        stretch.dense_bytes = path_binary(
            path, OP_MULTIPLY, layout.step.fingerprint == layout.rows.fingerprint ? count : layout.rows,
            scalar_exact(size));
        if (routine_node(call, operand->stride))
            count = past_the_last(path, batch_of(call), routine_argument(call, operand->stride, 0), count);
        stretch.bytes = path_binary(path, OP_MULTIPLY, count, scalar_exact(size));
    }
    // Scaling by 0 is a way to clear a vector, so not every update counts.
    const bool adds_to_it = operand->factor && stretch.use & OPERAND_WRITTEN;
    GArray *traces = work->is_on_device && stretch.use & OPERAND_READ && !work->stream->capture
                         ? traces_routine(path, work->actor, stretch.start, stretch.dense_bytes, adds_to_it)
                         : NULL;
    work_touch(work, stretch);
    traces_keep(path, traces);
}

void operands_touch(const RoutineCall *call, const Work *work) {
    if (is_empty(call)) return;
    const bool is_batched = routine_node(call, "batchCount") || routine_node(call, "batchSize");
    for (const Operand *operand = call->routine->operands; operand->name; operand++) {
        const IrNode *argument = routine_node(call, operand->name);
        if (argument->type->kind != TYPE_POINTER) continue;
        if (is_object_argument(argument))
            path_escape(call->path, argument, routine_argument(call, operand->name, 0), false);
        else if (operand->shape == SHAPE_SCALAR)
            touch_scalar(call, work, operand);
        else if (is_batched && argument->type->element->kind == TYPE_POINTER)
            touch_table(call, work, operand);
        else
            touch_elements(call, work, operand);
    }
}
