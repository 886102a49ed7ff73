#include "analyzer/device/profile.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/cuda/cub.h"
#include "analyzer/cuda/limits.h"
#include "analyzer/ir/query.h"

#include <string.h>

typedef struct {
    KernelProfile profile;
    GPtrArray *shared; // Of IrVariable.
    GHashTable *dynamic;
    int64_t stated[3]; // What the code compares blockDim with, or tells CUB.
    int64_t max_threads;
} Survey;

static void note_stated_size(Survey *survey, const IrNode *builtin, const IrNode *constant) {
    builtin = ir_without_conversions(builtin);
    constant = ir_without_conversions(constant);
    if (builtin->kind == IR_BUILTIN && builtin->number / 3 == BUILTIN_BLOCK_SIZE &&
        constant->kind == IR_INTEGER)
        survey->stated[builtin->number % 3] = constant->number;
}

static void note_collective(Survey *survey, const IrFunction *function) {
    CubCollective collective;
    if (!cub_describe(function, &collective)) return;
    survey->profile.uses_thread_axis[0] = true;
    for (int axis = 0; !collective.is_warp_wide && axis < 3; axis++) {
        survey->stated[axis] = collective.shape[axis];
        survey->profile.uses_thread_axis[axis] |= collective.shape[axis] > 1;
    }
}

static void survey_node(const IrNode *node, void *context) {
    Survey *survey = context;
    KernelProfile *profile = &survey->profile;
    if (node->kind == IR_BUILTIN && node->number / 3 == BUILTIN_THREAD_INDEX)
        profile->uses_thread_axis[node->number % 3] = profile->reads_thread_index = true;
    if (node->kind == IR_BUILTIN && node->number / 3 == BUILTIN_BLOCK_INDEX)
        profile->uses_block_axis[node->number % 3] = true;
    profile->reads_grid_size |= node->kind == IR_BUILTIN && node->number / 3 == BUILTIN_GRID_SIZE;
    if (node->kind == IR_VARIABLE && node->variable->storage == STORAGE_DYNAMIC_SHARED)
        profile->dynamic_arrays += g_hash_table_add(survey->dynamic, node->variable);
    if (node->kind == IR_CALL && node->function->model && node->function->model->effect == CALL_GROUP)
        profile->uses_thread_axis[0] = true;
    if (node->kind == IR_CALL) note_collective(survey, node->function);
    if (node->kind == IR_BINARY && node->op >= OP_EQUAL) {
        note_stated_size(survey, node->children[0], node->children[1]);
        note_stated_size(survey, node->children[1], node->children[0]);
    }
    if (node->kind == IR_VARIABLE && node->variable->storage == STORAGE_SHARED &&
        !g_ptr_array_find(survey->shared, node->variable, NULL)) {
        g_ptr_array_add(survey->shared, node->variable);
        profile->static_shared_bytes += node->variable->type->size;
    }
}

static void propose(Survey *survey, int64_t x, int64_t y, int64_t z) {
    KernelProfile *profile = &survey->profile;
    const Shape shape = {{profile->uses_thread_axis[0] ? x : 1, profile->uses_thread_axis[1] ? y : 1,
                          profile->uses_thread_axis[2] ? z : 1}};
    if (MIN(x, MIN(y, z)) < 1 || MAX(x, MAX(y, z)) > MAX_BLOCK_THREADS ||
        profile->shape_count == MAX_SHAPES ||
        shape.extent[0] * shape.extent[1] * shape.extent[2] > survey->max_threads)
        return;
    for (uint32_t i = 0; i < profile->shape_count; i++)
        if (memcmp(&profile->shapes[i], &shape, sizeof shape) == 0) return;
    profile->shapes[profile->shape_count++] = shape;
}

static int64_t length_of(const IrType *type) {
    return type->kind == TYPE_ARRAY && type->element->size ? type->size / type->element->size : 0;
}

// A tile may be padded, or have a halo, so its extent is rounded down.
static void propose_from_array(Survey *survey, const IrType *type, bool is_flat) {
    const int64_t outer = length_of(type);
    const int64_t inner = outer ? length_of(type->element) : 0;
    if (is_flat && outer >= WARP_LANES) propose(survey, outer / WARP_LANES * WARP_LANES, 1, 1);
    if (!is_flat && inner) propose(survey, inner / 8 * 8, outer / 4 * 4, 1);
}

KernelProfile *kernel_profile_new(IrProgram *program, IrFunction *kernel) {
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    g_autoptr(GHashTable) dynamic = g_hash_table_new(NULL, NULL);
    Survey survey = {.shared = shared,
                     .dynamic = dynamic,
                     .max_threads = kernel->max_threads ? MIN(kernel->max_threads, MAX_BLOCK_THREADS)
                                                        : MAX_BLOCK_THREADS};
    const GPtrArray *functions = survey.profile.functions = ir_reachable(program, kernel);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->body) ir_walk(function->body, survey_node, &survey);
    }
    survey.profile.shared_arrays = shared->len + (survey.profile.dynamic_arrays > 0);
    const bool is_flat = !survey.profile.uses_thread_axis[1] && !survey.profile.uses_thread_axis[2];
    const int64_t bound = kernel->max_threads;
    if (survey.stated[0])
        propose(&survey, survey.stated[0], survey.stated[1] ? survey.stated[1] : 4, MAX(survey.stated[2], 1));
    if (bound) propose(&survey, is_flat ? bound : WARP_LANES, is_flat ? 1 : bound / WARP_LANES, 1);
    for (guint i = 0; i < MIN(shared->len, 2); i++)
        propose_from_array(&survey, ((const IrVariable *)shared->pdata[i])->type, is_flat);
    static const Shape FLAT[] = {{{256, 1, 1}}, {{128, 1, 1}}, {{64, 1, 1}}, {{32, 1, 1}}};
    // A kernel that reads threadIdx.z is often launched flat all the same.
    static const Shape SOLID[] = {{{32, 8, 2}}, {{16, 16, 1}}, {{32, 4, 1}}, {{8, 8, 2}}};
    for (size_t i = 0; i < G_N_ELEMENTS(FLAT); i++) {
        const Shape *shape = is_flat ? &FLAT[i] : &SOLID[i];
        propose(&survey, shape->extent[0], shape->extent[1], shape->extent[2]);
    }
    if (!survey.profile.shape_count) propose(&survey, 1, 1, 1);
    return g_memdup2(&survey.profile, sizeof survey.profile);
}

void kernel_profile_free(KernelProfile *profile) {
    g_ptr_array_unref(profile->functions);
    g_free(profile);
}
