// cuFFT's plans, and the elements that a transform reads and writes.
#include "analyzer/host/routines.h"

#include "analyzer/ir/query.h"

// The low bits of a cufftType say which side is real, and another says that the precision is double.
enum { TRANSFORM_SIDES = 0xf, REAL_TO_COMPLEX = 0xa, COMPLEX_TO_REAL = 0xc, DOUBLE_PRECISION = 0x40 };
enum { MAX_TRANSFORM_RANK = 3 };

typedef struct {
    int64_t rank;
    Scalar sizes[MAX_TRANSFORM_RANK];
} Extents;

static const char *type_name(int64_t type) {
    static const char *const NAMES[2][3] = {{"CUFFT_C2C", "CUFFT_R2C", "CUFFT_C2R"},
                                            {"CUFFT_Z2Z", "CUFFT_D2Z", "CUFFT_Z2D"}};
    const int64_t sides = type & TRANSFORM_SIDES;
    return NAMES[(type & DOUBLE_PRECISION) != 0][sides == REAL_TO_COMPLEX   ? 1
                                                 : sides == COMPLEX_TO_REAL ? 2
                                                                            : 0];
}

static Scalar item_of(const RoutineCall *call, const char *array, int64_t index) {
    Machine *machine = call->path->machine;
    const Value address =
        machine_offset(machine, value_uniform(routine_argument(call, array, 0)), index * IR_INT.size);
    return machine_load(machine, call->node, address, &IR_INT).one;
}

// The rank is 0 if it is unknown.
static Extents extents_of(const RoutineCall *call) {
    static const char *const NAMES[MAX_TRANSFORM_RANK] = {"nx", "ny", "nz"};
    Extents extents = {0};
    for (; extents.rank < MAX_TRANSFORM_RANK && routine_node(call, NAMES[extents.rank]); extents.rank++)
        extents.sizes[extents.rank] = routine_argument(call, NAMES[extents.rank], 0);
    const Scalar rank = routine_argument(call, "rank", 0);
    for (; rank.certainty == EXACT && rank.number <= MAX_TRANSFORM_RANK && extents.rank < rank.number;
         extents.rank++)
        extents.sizes[extents.rank] = item_of(call, "n", extents.rank);
    return extents;
}

static Scalar multiply_add(Path *path, Scalar a, Scalar b, Scalar c) {
    return path_binary(path, OP_ADD, path_binary(path, OP_MULTIPLY, a, b), c);
}

// One more than the index of the last element on one side. The complex side of a real transform keeps only
// half of the last dimension. With no `embed` the data is dense, whatever the stride and the distance say.
static Scalar elements_of(const RoutineCall *call, Extents extents, bool is_halved,
                          const char *const layout[3]) {
    enum { EMBED, STRIDE, DISTANCE };
    Path *path = call->path;
    const Scalar one = scalar_exact(1);
    Scalar *last = &extents.sizes[extents.rank - 1];
    if (is_halved)
        *last = path_binary(path, OP_ADD, path_binary(path, OP_DIVIDE, *last, scalar_exact(2)), one);
    const Scalar batch = routine_argument(call, "batch", 1);
    const Scalar embeds[] = {routine_argument(call, "inembed", 0), routine_argument(call, "onembed", 0)};
    if (scalar_is(embeds[0], 0) && scalar_is(embeds[1], 0)) {
        Scalar count = batch;
        for (int64_t i = 0; i < extents.rank; i++)
            count = path_binary(path, OP_MULTIPLY, count, extents.sizes[i]);
        return count;
    }
    if (!embeds[0].region || !embeds[1].region || (embeds[0].marks | embeds[1].marks) & MARK_MAYBE_NULL)
        return size_unknown();
    Scalar index = path_binary(path, OP_SUBTRACT, extents.sizes[0], one);
    for (int64_t i = 1; i < extents.rank; i++)
        index = multiply_add(path, index, item_of(call, layout[EMBED], i),
                             path_binary(path, OP_SUBTRACT, extents.sizes[i], one));
    return multiply_add(path, path_binary(path, OP_SUBTRACT, batch, one),
                        routine_argument(call, layout[DISTANCE], 0),
                        multiply_add(path, index, routine_argument(call, layout[STRIDE], 0), one));
}

static bool is_positive(const RoutineCall *call, const char *parameter, Scalar size) {
    const Refusal refusal = {.kind = REFUSED_TRANSFORM_SIZE,
                             .actor = path_actor(call->path, ACTOR_CALL, call->node),
                             .parameter = parameter};
    return size.certainty != EXACT ||
           path_require_at_least(call->path, refusal, size, scalar_exact(1), false);
}

// A plan is an int, which here holds a pointer to its settings.
static Scalar new_plan(const RoutineCall *call) {
    Path *path = call->path;
    const Scalar plan =
        path_allocate(path, call->node, SPACE_HANDLE, size_unknown(),
                      (Provenance){.name = ir_name_of(ir_without_conversions(call->node->children[0])),
                                   .allocator = call->node->function->name,
                                   .family = FAMILY_HANDLE});
    handle_note_created(path, plan);
    machine_store(path->machine, call->node, call->operands[0], &IR_INT, value_uniform(plan));
    return plan;
}

// Making a plan allocates, and so may wait.
void transform_plan(const RoutineCall *call) {
    Path *path = call->path;
    const IrNode *work_size = routine_node(call, "workSize");
    const Scalar plan = work_size ? call->operands[0].one : new_plan(call);
    if (work_size) path_escape(path, work_size, routine_argument(call, "workSize", 0), false);
    path_wait_for_device(path);
    const Extents extents = extents_of(call);
    const Scalar type = routine_argument(call, "type", 0);
    bool is_valid = extents.rank && type.certainty == EXACT;
    for (int64_t i = 0; is_valid && i < extents.rank; i++)
        is_valid = is_positive(call, "a size", extents.sizes[i]);
    if (!is_valid || !is_positive(call, "batch", routine_argument(call, "batch", 1))) return;
    const int64_t sides = type.number & TRANSFORM_SIDES;
    handle_set(path, plan, SETTING_TYPE, type);
    handle_set(path, plan, SETTING_INPUTS,
               elements_of(call, extents, sides == COMPLEX_TO_REAL,
                           (const char *[]){"inembed", "istride", "idist"}));
    handle_set(path, plan, SETTING_OUTPUTS,
               elements_of(call, extents, sides == REAL_TO_COMPLEX,
                           (const char *[]){"onembed", "ostride", "odist"}));
}

// Strides may leave holes, so only the first element is sure to be touched.
static void touch_side(const RoutineCall *call, const Work *work, const char *name, Scalar count,
                       OperandUse use) {
    const IrType *element = routine_node(call, name)->type->element;
    if (!element) return;
    const Scalar each = scalar_exact(element->size);
    work_touch(work, (Stretch){routine_argument(call, name, 0),
                               path_binary(call->path, OP_MULTIPLY, count, each), each, element, use});
}

void transform_run(const RoutineCall *call) {
    Path *path = call->path;
    const Scalar plan = call->operands[0].one;
    const Scalar type = handle_get(path, plan, SETTING_TYPE);
    const Work work = work_on_handle(call);
    const bool is_other_type = type.certainty == EXACT && type.number != call->routine->transform_type;
    if (is_other_type)
        path_refuse(path, &(Refusal){.kind = REFUSED_TRANSFORM_TYPE,
                                     .actor = work.actor,
                                     .bound = type_name(type.number),
                                     .cause = path_region(path, plan)->provenance.allocated});
    touch_side(call, &work, "idata", is_other_type ? size_unknown() : handle_get(path, plan, SETTING_INPUTS),
               OPERAND_READ);
    touch_side(call, &work, "odata", is_other_type ? size_unknown() : handle_get(path, plan, SETTING_OUTPUTS),
               OPERAND_WRITTEN);
}
