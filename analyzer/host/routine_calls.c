// Follows a call to a library's routine, or passes it to the file that knows its kind.
#include "analyzer/host/routines.h"

// A generator that was made out of sight may be one that runs on the host.
static void compute(const RoutineCall *call) {
    if (!operands_are_valid(call)) return;
    Work work = work_on_handle(call);
    const Region *handle = path_region(call->path, call->operands[0].one);
    work.is_on_device = !routine_node(call, "generator") || (handle && handle->space == SPACE_HANDLE);
    operands_touch(call, &work);
}

// The module is taken to have been built from the kernel of that name that is in sight.
static bool find_kernel(const RoutineCall *call) {
    Path *path = call->path;
    const Region *text = path_region(path, routine_argument(call, "name", 0));
    const IrNode *name = text ? text->provenance.allocated.node : NULL;
    const GPtrArray *kernels = path->machine->program->kernels;
    for (guint i = 0; name && name->kind == IR_STRING && i < kernels->len; i++) {
        IrFunction *kernel = kernels->pdata[i];
        g_autofree char *quoted = kernel->link_name ? g_strconcat("\"", kernel->link_name, "\"", NULL) : NULL;
        if (g_strcmp0(quoted, name->string.spelling) != 0) continue;
        Region *code = memory_allocate(path->memory, SPACE_CODE, size_unknown());
        code->function = kernel;
        machine_store(path->machine, call->node, call->operands[0], &IR_ADDRESS,
                      value_uniform(scalar_pointer(code->id)));
        return true;
    }
    return false;
}

static bool follow(const RoutineCall *call) {
    Path *path = call->path;
    switch (call->routine->kind) {
    case ROUTINE_COMPUTE: compute(call); break;
    case ROUTINE_SET_STREAM:
    case ROUTINE_SET_POINTER_MODE:
        path_use_handle(path, path_actor(path, ACTOR_CALL, call->node), call->operands[0].one);
        handle_set(path, call->operands[0].one,
                   call->routine->kind == ROUTINE_SET_STREAM ? SETTING_STREAM : SETTING_POINTER_MODE,
                   symbols_settle(path->symbols, call->operands[1].one));
        break;
    case ROUTINE_UPLOAD:
    case ROUTINE_DOWNLOAD: volume_copy_matrix(call); break;
    case ROUTINE_PLAN_TRANSFORM: transform_plan(call); break;
    case ROUTINE_TRANSFORM: transform_run(call); break;
    case ROUTINE_TWO_CALLS: return scratch_call(call);
    case ROUTINE_ALLOCATE_3D: volume_allocate(call); break;
    case ROUTINE_FILL_3D: volume_fill(call); break;
    case ROUTINE_COPY_3D: return volume_copy(call);
    case ROUTINE_DRIVER_COPY_2D: return volume_copy_by_driver(call);
    case ROUTINE_FIND_KERNEL: return find_kernel(call);
    default: return false;
    }
    return true;
}

bool path_routine_call(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    RoutineCall call = {path, node, operands, node->function->model->routine};
    if (!node->function->model->is_runtime) return thrust_call(&call, result);
    while (call.routine && routine_parameter_count(call.routine) != node->count)
        call.routine = call.routine->overload;
    *result = scalar_exact(0);
    return call.routine && follow(&call);
}
