// Everything in host code that the evaluator doesn't enter: the runtime, the C library, and the unknown.
#include "analyzer/eval/operators.h"
#include "analyzer/host/devices.h"
#include "analyzer/host/routines.h"

#include <string.h>

// The routines that change a handle's stream or its mode are all in the tables. But cuFFT's extensions change
// what a plan reads and writes, as a callback does.
static bool keeps_settings(const IrNode *node) {
    return node->kind == IR_CALL && node->function->is_library &&
           !g_str_has_prefix(node->function->name, "cufftXt");
}

static void escape_operands(Path *path, const IrNode *node, const Value *operands, bool is_lent) {
    for (uint32_t i = 0; i < node->count; i++) {
        const Region *region = path_region(path, operands[i].one);
        if (!region || region->space != SPACE_HANDLE || !keeps_settings(node))
            path_escape(path, node->children[i], operands[i].one, is_lent);
    }
}

static void note_unchecked_buffer(const Path *path, const IrNode *call, const Value *operands) {
    const IrFunction *function = call->function;
    for (uint32_t i = 0; i < call->count; i++) {
        const Region *region = path_region(path, operands[i].one);
        if (!region || (region->space != SPACE_MANAGED && !space_is_device(region->space))) continue;
        ledger_gap(path_ledger(path), function->is_library ? GAP_LIBRARY_CALL : GAP_UNKNOWN_CALL, NULL,
                   call->range, "what '%s' does with the CUDA memory that it is given is not checked",
                   function->name);
        return;
    }
}

// A default for an argument is often given as text, as in `atoi(argc > 1 ? argv[1] : "64")`.
static bool parses_literal(const Path *path, const IrNode *node, const Value *operands, Scalar *number) {
    static const char *const PARSERS[] = {"atoi",      "atol",       "atoll", "std::atoi",
                                          "std::atol", "std::atoll", NULL};
    if (node->kind != IR_CALL || node->count != 1 || !g_strv_contains(PARSERS, node->function->name))
        return false;
    const Region *region = path_region(path, operands[0].one);
    const IrNode *text = region && !operands[0].one.fingerprint ? region->provenance.allocated.node : NULL;
    if (!text || text->kind != IR_STRING || !g_ascii_isdigit(text->string.spelling[1])) return false;
    *number = scalar_exact(g_ascii_strtoll(text->string.spelling + 1, NULL, 10));
    return type_holds(node->type, number->number);
}

// Another file can't name this one's static variables, but a statement that didn't parse can.
static void run_unseen_code(Path *path, const IrNode *node) {
    path->ran_unseen_code = true;
    path->ran_unparsed_code |= node->loss == LOSS_UNPARSED;
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, path->memory->globals);
    for (Region *region = NULL; g_hash_table_iter_next(&globals, NULL, (void **)&region);) {
        const IrVariable *variable = region->provenance.variable;
        if ((!variable->is_internal || node->loss == LOSS_UNPARSED) && !variable->type->is_const)
            region_forget_all(region);
    }
}

static bool returns_runtime_error(const IrNode *node) {
    return node->kind == IR_CALL && strcmp(node->type->name, "cudaError") == 0;
}

static Scalar unknown_call(Path *path, const IrNode *node, const Value *operands) {
    Scalar number;
    if (parses_literal(path, node, operands, &number)) return number;
    const IrFunction *function = node->kind == IR_CALL ? node->function : NULL;
    const bool is_harmless = function
                                 ? (function->is_standard || function->is_device_body) && !node->is_virtual
                                 : node->kind != IR_INDIRECT && node->loss != LOSS_UNPARSED;
    if (function && function->is_device_body && function->body && function->body->traits & TRAIT_CUDA)
        ledger_gap(path_ledger(path), GAP_HOST_BRANCH, NULL, node->range,
                   "'%s' tests __CUDA_ARCH__, and its host's side is not seen", function->name);
    if (function && !is_harmless) note_unchecked_buffer(path, node, operands);
    command_line_enter_call(path, node, operands);
    escape_operands(path, node, operands, !is_harmless);
    if (!is_harmless) path_assume_wait(path, node);
    if (!is_harmless) path_revive_released(path);
    if (!is_harmless) devices_note_unseen(path, node);
    if (!is_harmless && !(function && function->is_library)) {
        run_unseen_code(path, node);
        g_ptr_array_set_size(path->unchecked, 0);
    }
    const Scalar result = returns_runtime_error(node) ? scalar_exact(0) : path_answer(path, node, operands);
    command_line_leave_call(path, node, operands, result);
    return result;
}

// False if what the call is given is unknown.
static bool follow_object(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    switch (node->function->model->effect) {
    case CALL_CONTAINER: return path_container_call(path, node, operands, result);
    case CALL_MAP: return path_map_call(path, node, operands, result);
    case CALL_TENSOR: return path_tensor_call(path, node, operands, result);
    case CALL_ROUTINE: return path_routine_call(path, node, operands, result);
    case CALL_START_THREAD: return path_start_thread(path, node, operands);
    case CALL_JOIN_THREAD: return path_join_thread(path, node, operands, result);
    default: return path_graph_call(path, node, operands, result);
    }
}

// Such a read is taken to succeed. A count of its own would tie the size to it, once the two are compared.
static bool reads_counted_items(const IrNode *node, const Value *operands) {
    return strcmp(node->function->name, "fread") == 0 && node->count > 2 && operands[2].one.term;
}

static Scalar modelled_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    const bool reads_handle = model->effect == CALL_QUERY || model->effect == CALL_LAUNCH_GRAPH ||
                              model->effect == CALL_INSTANTIATE_GRAPH;
    const uint8_t handles[] = {model->stream, model->event, reads_handle ? model->source : 0};
    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++)
        path_use_handle(path, path_actor(path, ACTOR_CALL, node), operand_at(node, operands, handles[i], 0));
    Scalar result = scalar_exact(0);
    switch (model->effect) {
    case CALL_ALLOCATE:
    case CALL_CREATE:
        result = path_allocation_call(path, node, operands);
        if (model->space == SPACE_HANDLE)
            handle_note_created(path, machine_load(path->machine, node, operands[0], &IR_ADDRESS).one);
        return result;
    case CALL_RELEASE:
        if (model->is_async) path_order_lifetime(path, node, ACTOR_RELEASE, operands[0].one, operands[1].one);
        path_release(path, node, node->children[0], operands[0].one, model->family);
        // A library's handle owns memory, and freeing that may wait.
        if (model->space == SPACE_HANDLE) path_wait_for_device(path);
        break;
    case CALL_COPY: path_copy(path, node, operands); break;
    case CALL_FILL: path_fill(path, node, operands); break;
    case CALL_STRING_TEXT:
        result = path_answer(path, node, operands);
        if (result.region) path_region(path, result)->space = SPACE_PAGEABLE;
        return result;
    case CALL_STRING_LENGTH: return path_string_length(path, operands[0].one);
    case CALL_COPY_STRING:
        path_host_access(
            path, path_actor(path, ACTOR_CALL, node), operands[0].one,
            path_binary(path, OP_ADD, path_string_length(path, operands[1].one), scalar_exact(1)),
            pointee_of(node->children[0]), true);
        path_escape(path, node->children[0], operands[0].one, false);
        break;
    case CALL_READ_RANGE:
    case CALL_WRITE_RANGE:
        path_range_call(path, node, operands);
        return reads_counted_items(node, operands) ? operands[2].one : path_answer(path, node, operands);
    case CALL_ALGORITHM: path_algorithm_call(path, node, operands); return unknown_call(path, node, operands);
    case CALL_PRINT:
        path_print_call(path, node, operands);
        return path_invent(path, node, NULL, node->type, 0);
    case CALL_LAUNCH_BY_DRIVER: return unknown_call(path, node, operands);
    case CALL_SET_DEVICE ... CALL_AT_EXIT: return path_device_call(path, node, operands);
    case CALL_BIND: return path_bind(path, node, operands);
    case CALL_CONTAINER:
    case CALL_MAP:
    case CALL_TENSOR:
    case CALL_ROUTINE:
    case CALL_START_THREAD:
    case CALL_JOIN_THREAD:
    case CALL_BEGIN_CAPTURE ... CALL_LAUNCH_GRAPH:
        return follow_object(path, node, operands, &result) ? result : unknown_call(path, node, operands);
    case CALL_RECORD_EVENT:
    case CALL_WAIT_EVENT:
    case CALL_ENQUEUE:
    case CALL_SYNCHRONIZE: path_stream_call(path, node, operands); break;
    // Whether the work has finished is unknown, but code that goes on to use it has seen that it did.
    case CALL_POLL:
        path_stream_call(path, node, operands);
        return path_invent(path, node, NULL, node->type, 0);
    default:
        if (!model->is_runtime) return unknown_call(path, node, operands);
        path_change_state(path, node, operands);
    }
    return model->is_runtime || !node->count ? result : operands[0].one;
}

// Another function of the same name, or an overload, may lack an argument that the table speaks of.
static bool fits_model(const IrNode *node) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    return model &&
           node->count >= MAX(MAX(MAX(model->out, model->source), MAX(model->stream, model->value)),
                              MAX(MAX(model->bytes, model->rows), MAX(model->symbol, model->target)));
}

static Value perform(Machine *machine, const IrNode *node, const Value *operands) {
    Path *path = machine->context;
    switch (node->kind) {
    case IR_LAUNCH: path_launch(path, node, operands); break;
    case IR_DELETE: path_release(path, node, node->children[0], operands[0].one, FAMILY_NEW); break;
    case IR_INDIRECT: {
        Scalar result;
        return value_uniform(path_invoke(path, node, operands, &result) ? result
                                                                        : unknown_call(path, node, operands));
    }
    case IR_NEW: {
        const Provenance provenance = {.element = node->operand_type,
                                       .allocator = node->is_array ? "new[]" : "new",
                                       .family = FAMILY_NEW};
        const Scalar element =
            node->operand_type->size ? scalar_exact(node->operand_type->size) : size_unknown();
        return value_uniform(path_allocate(path, node, SPACE_PAGEABLE,
                                           path_binary(path, OP_MULTIPLY, operands[0].one, element),
                                           provenance));
    }
    default: {
        const Scalar result =
            fits_model(node) ? modelled_call(path, node, operands) : unknown_call(path, node, operands);
        if (node->kind == IR_CALL) path_follow_input(path, node, operands);
        return value_uniform(result);
    }
    }
    return value_uniform(scalar_exact(0));
}

Value path_perform(Machine *machine, const IrNode *node, const Value *operands) {
    Path *path = machine->context;
    Scalar status;
    if (path->devices->has_shut_down && shutdown_refuses(path, node, operands, &status))
        return value_uniform(status);
    handles_check_call(path, node, operands);
    ownership_check_call(path, node, operands);
    const Value result = perform(machine, node, operands);
    handles_note_call(path, node, operands);
    ownership_note_call(path, node, operands);
    path->devices->has_started = path->devices->has_started || call_starts_runtime(node);
    return result;
}
