#include "analyzer/solve/cases.h"

#include "analyzer/cuda/limits.h"
#include "analyzer/device/profile.h"
#include "analyzer/ir/measures.h"

#include <inttypes.h>

static const Amount NOT_SEEN = {.certainty = UNKNOWN};

static bool is_pointer(const IrVariable *parameter) {
    return parameter->type->kind == TYPE_POINTER && !parameter->object;
}

static bool is_written(const IrVariable *parameter) {
    return !parameter->type->element || !parameter->type->element->is_const;
}

// The first argument that is the very same pointer.
static uint32_t alias_of(const LaunchFact *launch, uint32_t position) {
    if (!launch || position >= launch->argument_count) return position;
    const Argument *own = &launch->arguments[position];
    for (uint32_t i = 0; own->buffer.id && is_pointer(own->parameter) && i < position; i++)
        if (launch->arguments[i].buffer.id == own->buffer.id &&
            launch->arguments[i].value.fingerprint == own->value.fingerprint)
            return i;
    return position;
}

static bool amounts_agree(Amount a, Amount b) {
    return a.certainty == EXACT ? amount_is(b, a.number) : b.certainty != EXACT;
}

static bool are_one_case(const LaunchFact *a, const LaunchFact *b, Detail detail) {
    bool agree = a->argument_count == b->argument_count;
    for (int axis = 0; axis < 3; axis++)
        agree &= (detail < DETAIL_BLOCK || amounts_agree(a->block[axis], b->block[axis])) &&
                 (detail < DETAIL_VALUES || amounts_agree(a->grid[axis], b->grid[axis]));
    for (uint32_t i = 0; agree && i < a->argument_count; i++)
        agree = alias_of(a, i) == alias_of(b, i) &&
                (detail < DETAIL_VALUES || !type_is_whole(a->arguments[i].parameter->type) ||
                 amounts_agree(amount_of(a->arguments[i].value), amount_of(b->arguments[i].value)));
    return agree;
}

GPtrArray *cases_of(const GPtrArray *launches, Detail detail) {
    GPtrArray *cases = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < launches->len; i++) {
        guint found = 0;
        while (found < cases->len &&
               !are_one_case(((GPtrArray *)cases->pdata[found])->pdata[0], launches->pdata[i], detail))
            found++;
        if (found == cases->len) g_ptr_array_add(cases, g_ptr_array_new());
        g_ptr_array_add(cases->pdata[found], launches->pdata[i]);
    }
    if (!cases->len) g_ptr_array_add(cases, g_ptr_array_new());
    return cases;
}

typedef struct {
    Stage *stage;
    const GPtrArray *launches;
    Detail detail;
    Scene scene;
} Case;

static const LaunchFact *launch_at(const Case *draft, guint position) {
    return position < draft->launches->len ? draft->launches->pdata[position] : NULL;
}

static Amount *new_amounts(const Case *draft) {
    return ARENA_ARRAY(draft->stage->terms->arena, Amount, draft->launches->len + 1);
}

static bool is_always(const Case *draft, const Amount *seen, int64_t number) {
    for (guint i = 0; i < draft->launches->len; i++)
        if (!amount_is(seen[i], number)) return false;
    return draft->launches->len > 0;
}

static const Term *fixed(const Case *draft, const char *name, int64_t number) {
    contract_say(draft->scene.contract, "%s == %" PRId64, name, number);
    return term_number(draft->stage->terms, number);
}

// It comes from a caller out of sight, and has nothing to do with the arguments.
static bool is_passed_on(const LaunchFact *launch, Amount extent) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < launch->argument_count; i++)
        others |= launch->arguments[i].value.sizes | launch->arguments[i].buffer.size.sizes;
    return extent.certainty == TRIED && !(extent.sizes & others);
}

// An axis that the kernel ignores, and that no launch is seen to use, is taken to be 1.
static const Term *extent_along(const Case *draft, QuantityKind kind, int axis,
                                const KernelProfile *profile) {
    static const char *const NAMES[2][3] = {{"gridDim.x", "gridDim.y", "gridDim.z"},
                                            {"blockDim.x", "blockDim.y", "blockDim.z"}};
    static const int64_t LIMITS[2][3] = {{MAX_GRID_X, MAX_GRID_YZ, MAX_GRID_YZ},
                                         {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_Z}};
    const bool is_block = kind == QUANTITY_BLOCK;
    Amount *seen = new_amounts(draft);
    bool may_be_one = !(is_block ? profile->uses_thread_axis : profile->uses_block_axis)[axis],
         is_open = true;
    for (guint i = 0; i < draft->launches->len; i++) {
        seen[i] = (is_block ? launch_at(draft, i)->block : launch_at(draft, i)->grid)[axis];
        if (seen[i].sizes & GUESSED_SIZE || (may_be_one && is_passed_on(launch_at(draft, i), seen[i])))
            seen[i] = NOT_SEEN;
        is_open &= seen[i].certainty != EXACT;
        may_be_one &= seen[i].certainty == UNKNOWN || amount_is(seen[i], 1);
    }
    if (is_block && is_open && draft->detail >= DETAIL_BLOCK && profile->shape_count)
        return fixed(draft, NAMES[is_block][axis], profile->shapes[0].extent[axis]);
    const int64_t number = may_be_one ? 1 : seen[0].number;
    const bool is_kept =
        (is_block || number == 1 || draft->detail == DETAIL_VALUES) && is_always(draft, seen, number);
    if (may_be_one || (is_kept && number >= 1 && number <= LIMITS[is_block][axis]))
        return fixed(draft, NAMES[is_block][axis], number);
    return contract_quantity(draft->scene.contract, (Quantity){kind, NAMES[is_block][axis], .seen = seen}, 1,
                             LIMITS[is_block][axis]);
}

static const Term *integer_argument(const Case *draft, uint32_t position, const char *name) {
    IrFunction *kernel = draft->scene.kernel;
    const IrType *type = kernel->parameters[position]->type;
    Amount *seen = new_amounts(draft);
    bool is_signed = !ir_parameter_measures(draft->stage->program, kernel, position);
    for (guint i = 0; i < draft->launches->len; i++) {
        const LaunchFact *launch = launch_at(draft, i);
        seen[i] = position < launch->argument_count ? amount_of(launch->arguments[position].value) : NOT_SEEN;
        is_signed |= seen[i].certainty != UNKNOWN && seen[i].number < 0;
    }
    if (draft->detail == DETAIL_VALUES && is_always(draft, seen, seen[0].number) &&
        seen[0].number >= type_low(type) && seen[0].number <= type_high(type))
        return fixed(draft, name, seen[0].number);
    return contract_quantity(draft->scene.contract,
                             (Quantity){QUANTITY_SIZE, name, .seen = seen, .element = type},
                             is_signed ? type_low(type) : 0, type_high(type));
}

// Up to the end of the buffer, or to where another argument starts that it must not overlap.
static Amount room_at(const LaunchFact *launch, uint32_t position) {
    if (position >= launch->argument_count) return NOT_SEEN;
    const Argument *own = &launch->arguments[position];
    if (!own->buffer.id || own->value.certainty == UNKNOWN) return NOT_SEEN;
    Amount end = own->buffer.size;
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Argument *other = &launch->arguments[i];
        if (other->buffer.id == own->buffer.id && other->value.certainty != UNKNOWN &&
            other->value.number > own->value.number &&
            (end.certainty == UNKNOWN || other->value.number < end.number) &&
            (is_written(own->parameter) || is_written(other->parameter)))
            end = amount_of(other->value);
    }
    if (end.certainty == UNKNOWN || __builtin_sub_overflow(end.number, own->value.number, &end.number))
        return NOT_SEEN;
    return (Amount){end.number, MAX(end.certainty, (Certainty)own->value.certainty),
                    end.sizes | own->value.sizes};
}

static const Term *argument(const Case *draft, uint32_t position) {
    Stage *stage = draft->stage;
    const IrVariable *parameter = draft->scene.kernel->parameters[position];
    g_autofree char *numbered = g_strdup_printf("(argument %u)", position + 1);
    const char *name = parameter->name ? parameter->name : arena_text(stage->terms->arena, numbered);
    if (parameter->object)
        return stage_object(stage,
                            (Object){.kind = OBJECT_ARGUMENT,
                                     .name = name,
                                     .type = parameter->object,
                                     .bytes = term_number(stage->terms, parameter->object->size)},
                            false)
            ->address;
    if (type_is_whole(parameter->type)) return integer_argument(draft, position, name);
    if (!is_pointer(parameter)) return NULL;
    const uint32_t alias = alias_of(launch_at(draft, 0), position);
    const Term *first = alias < position ? draft->scene.arguments[alias] : NULL;
    if (first && first->object && first->object->is_given) {
        contract_say(draft->scene.contract, "%s == %s", name, first->object->name);
        return first;
    }
    Amount *seen = new_amounts(draft);
    for (guint i = 0; i < draft->launches->len; i++) seen[i] = room_at(launch_at(draft, i), position);
    const IrType *element = parameter->type->element ? parameter->type->element : &IR_VOID;
    return stage_given_buffer(stage, draft->scene.contract, name, element, seen)->address;
}

Scene case_scene(Stage *stage, IrFunction *kernel, const GPtrArray *launches, Detail detail) {
    Terms *terms = stage->terms;
    KernelProfile *profile = kernel_profile_new(stage->program, kernel);
    Case draft = {stage, launches, detail,
                  .scene = {.kernel = kernel,
                            .arguments = ARENA_ARRAY(terms->arena, const Term *, kernel->parameter_count + 1),
                            .given = terms->one,
                            .contract = contract_new(terms, launches->len)}};
    for (int axis = 0; axis < 3; axis++)
        draft.scene.block[axis] = extent_along(&draft, QUANTITY_BLOCK, axis, profile);
    for (int axis = 0; axis < 3; axis++)
        draft.scene.grid[axis] = extent_along(&draft, QUANTITY_GRID, axis, profile);
    kernel_profile_free(profile);
    Amount *seen = new_amounts(&draft);
    for (guint i = 0; i < launches->len; i++) seen[i] = launch_at(&draft, i)->shared_bytes;
    draft.scene.shared_bytes =
        contract_quantity(draft.scene.contract,
                          (Quantity){QUANTITY_EXTENT, "dynamic shared memory", .seen = seen}, 0, UINT32_MAX);
    for (uint32_t i = 0; i < kernel->parameter_count; i++) draft.scene.arguments[i] = argument(&draft, i);
    return draft.scene;
}
