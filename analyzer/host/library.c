// Everything in host code that the evaluator doesn't enter: the runtime, the C library, and the unknown.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

#include <string.h>

// The values of cudaLimitMallocHeapSize, cudaFuncAttributeMaxDynamicSharedMemorySize and
// cudaDevAttrPageableMemoryAccess.
enum { LIMIT_HEAP_SIZE = 2, ATTRIBUTE_DYNAMIC_SHARED = 8, ATTRIBUTE_PAGEABLE_ACCESS = 88 };

static void escape_operands(Path *path, const IrNode *node, const Value *operands, bool is_lent) {
    for (uint32_t i = 0; i < node->count; i++) path_escape(path, node->children[i], operands[i].one, is_lent);
}

// Asked the same thing twice, a function that changes nothing is taken to answer the same.
static Scalar answer(Path *path, const IrNode *node, const Value *operands) {
    if (node->type->kind == TYPE_VOID) return size_unknown();
    const bool is_repeatable = node->kind == IR_CALL && node->function->is_query && node->count;
    uint64_t question = is_repeatable ? (uintptr_t)node->function : 0;
    unsigned marks = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const Region *region = path_region(path, operands[i].one);
        question = print_mix(print_mix(question, operands[i].one.print),
                             region ? region->id + (region->changed_at << 20) : 0);
        marks |= operands[i].one.marks & MARK_DATA;
    }
    const Scalar *known =
        is_repeatable ? g_hash_table_lookup(path->answers, GSIZE_TO_POINTER(question)) : NULL;
    if (known) return *known;
    if (node->kind == IR_CALL && (g_str_has_suffix(node->function->name, "rand") ||
                                  g_str_has_prefix(node->function->name, "std::type_info::")))
        marks |= MARK_DATA;
    const Scalar result = path_invent(path, node, NULL, node->type, marks);
    if (is_repeatable)
        g_hash_table_insert(path->answers, GSIZE_TO_POINTER(question), g_memdup2(&result, sizeof result));
    return result;
}

static void run_unseen_code(Path *path) {
    path->ran_unseen_code = true;
    if (scalar_is(path->heap_bytes, DEFAULT_HEAP_BYTES)) path->heap_bytes = size_unknown();
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, path->memory->globals);
    for (Region *region = NULL; g_hash_table_iter_next(&globals, NULL, (void **)&region);)
        if (!region->provenance.variable->is_internal && !region->provenance.variable->type->is_const)
            region_forget_all(region);
}

static bool returns_runtime_error(const IrNode *node) {
    return node->kind == IR_CALL && strcmp(node->type->name, "cudaError") == 0;
}

static Scalar unknown_call(Path *path, const IrNode *node, const Value *operands) {
    const IrFunction *function = node->kind == IR_CALL ? node->function : NULL;
    const bool is_harmless = function
                                 ? (function->is_standard || function->is_device_body) && !node->is_virtual
                                 : node->kind != IR_INDIRECT && !node->is_unparsed;
    escape_operands(path, node, operands, !is_harmless);
    if (!is_harmless) path_wait_for_all(path);
    while (!is_harmless && path->released->len)
        ((Region *)g_ptr_array_steal_index(path->released, path->released->len - 1))->provenance.released =
            (Place){0};
    if (!is_harmless && !(function && function->is_library)) {
        run_unseen_code(path);
        g_ptr_array_set_size(path->unchecked, 0);
    }
    return returns_runtime_error(node) ? scalar_exact(0) : answer(path, node, operands);
}

static Scalar string_length(Path *path, Scalar string) {
    const Region *region = path_region(path, string);
    const IrNode *origin = region ? region->provenance.allocated.node : NULL;
    if (origin && origin->kind == IR_STRING && string.certainty == EXACT)
        return scalar_exact(region->size.number - 1 - string.number);
    void *key = GSIZE_TO_POINTER(
        print_mix(string.print, region ? region->id + (region->changed_at << 20) : ++path->memory->clock));
    if (!g_hash_table_contains(path->answers, key)) {
        const Scalar length = path_invent(path, NULL, "the string's length", &IR_SIZE, 0);
        g_hash_table_insert(path->answers, key, g_memdup2(&length, sizeof length));
    }
    return *(const Scalar *)g_hash_table_lookup(path->answers, key);
}

// An algorithm over [first, last), or over a count of elements.
static void range_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    const bool writes = model->effect == CALL_WRITE_RANGE;
    const IrType *element = pointee_of(node->children[0]);
    const Scalar first = operands[0].one;
    Scalar bytes = scalar_exact(1);
    if (model->bytes && model->bytes <= node->count && operands[model->bytes - 1].one.region == first.region)
        bytes = path_binary(path, OP_SUBTRACT, operands[model->bytes - 1].one, first);
    if (model->rows && element)
        bytes = path_binary(path, OP_MULTIPLY, operand_at(node, operands, model->rows, 1),
                            scalar_exact(element->size));
    if (node->children[0]->type->library != LIBRARY_DEVICE_POINTER && !scalar_is(bytes, 0))
        path_host_access(path, path_actor(path, ACTOR_CALL, node), first, bytes, element, writes);
    const Scalar target = operand_at(node, operands, model->target, 0);
    if (!writes && target.region)
        path_host_access(path, path_actor(path, ACTOR_CALL, node), target, scalar_exact(1), NULL, true);
    if (target.region) region_forget_all(path_region(path, target));
}

// Thrust runs on the host unless it is given an execution policy, which comes first, or its own iterators.
static void algorithm_call(Path *path, const IrNode *node, const Value *operands) {
    if (node->count < 2 || operands[0].one.region != operands[1].one.region) return;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        if (type->library == LIBRARY_DEVICE_POINTER ||
            (type->kind == TYPE_POINTER && strstr(type->element->name, "iterator")))
            return;
    }
    const Scalar bytes = path_binary(path, OP_SUBTRACT, operands[1].one, operands[0].one);
    if (!scalar_is(bytes, 0))
        path_host_access(path, path_actor(path, ACTOR_CALL, node), operands[0].one, bytes,
                         pointee_of(node->children[0]), false);
}

// Only `%s` follows the pointer that it is given.
static void print_call(Path *path, const IrNode *node, const Value *operands) {
    uint32_t position = node->function->model->source;
    const IrNode *format = position ? ir_without_conversions(node->children[position - 1]) : node;
    if (format->kind != IR_STRING || strpbrk(format->string.spelling, "*$")) return;
    for (const char *at = strchr(format->string.spelling, '%'); at && position < node->count;
         at = strchr(at + 1, '%')) {
        at += 1 + strspn(at + 1, "-+ #.0123456789");
        if (*at == 's')
            path_host_access(path, path_actor(path, ACTOR_CALL, node), operands[position].one,
                             scalar_exact(1), NULL, false);
        position += *at != '%';
    }
}

static void set_attribute(Path *path, const IrNode *node, const Value *operands) {
    const Region *code = path_region(path, operands[0].one);
    if (operands[1].one.certainty == EXACT && operands[1].one.number != ATTRIBUTE_DYNAMIC_SHARED) return;
    const OptIn opt_in = {amount_of(symbols_settle(path->symbols, operands[2].one)), node};
    IrFunction *kernel = code ? code->function : NULL;
    g_hash_table_insert(path->opt_ins, kernel, g_memdup2(&opt_in, sizeof opt_in));
    g_hash_table_add(path->analysis->opted_in, kernel ? kernel->pattern : NULL);
}

// The address that cudaGetSymbolAddress gives is good on the host, so it is a buffer of its own.
static Scalar symbol_address(Path *path, const IrNode *node, Scalar symbol) {
    Region *variable = path_region(path, path_symbol(path, node, symbol));
    if (!variable) return path_invent(path, node, NULL, &IR_ADDRESS, 0);
    region_forget_all(variable);
    return path_allocate(path, node, SPACE_DEVICE, variable->size,
                         (Provenance){.name = variable->provenance.name});
}

static void change_state(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    Region *target = path_region(path, operand_at(node, operands, model->target, 0));
    switch (model->effect) {
    case CALL_REGISTER:
        path->analysis->registers_memory = true;
        // The host's variables are accessed without checks, so one that is registered is simply let be.
        if (target) target->provenance.is_lent = true;
        if (target && space_is_host(target->space) && target->space != SPACE_PINNED)
            target->space = model->space;
        break;
    case CALL_INSPECT:
        path_escape(path, node->children[0], operands[0].one, false);
        if (operands[1].one.region) {
            Region *inspected = path_region(path, operands[1].one);
            inspected->space = SPACE_UNKNOWN;
            inspected->provenance.family = FAMILY_NONE;
        }
        break;
    case CALL_DEVICE_ALIAS:
        if (operands[1].one.region) path_region(path, operands[1].one)->provenance.is_mapped = true;
        machine_store(path->machine, node, operands[0], &IR_ADDRESS, operands[1]);
        break;
    case CALL_SYMBOL_ADDRESS:
        machine_store(path->machine, node, operands[0], &IR_ADDRESS,
                      value_uniform(symbol_address(path, node, operands[1].one)));
        break;
    case CALL_BEGIN_CAPTURE: path->captures++; break;
    case CALL_END_CAPTURE:
        path->captures = MAX(path->captures - 1, 0);
        path_escape(path, node->children[1], operands[1].one, false);
        break;
    case CALL_SET_DEVICE: path->device = symbols_settle(path->symbols, operands[0].one); break;
    case CALL_RESET_DEVICE: path_reset_device(path, node); break;
    case CALL_SET_LIMIT:
        if (operands[0].one.certainty != EXACT || operands[0].one.number == LIMIT_HEAP_SIZE)
            path->heap_bytes = operands[1].one;
        break;
    case CALL_SET_ATTRIBUTE: set_attribute(path, node, operands); break;
    case CALL_LAST_ERROR:
        if (!node->is_discarded) g_ptr_array_set_size(path->unchecked, 0);
        break;
    default:
        path->asked_about_pageable_access |= strcmp(node->function->name, "cudaDeviceGetAttribute") == 0 &&
                                             scalar_is(operands[1].one, ATTRIBUTE_PAGEABLE_ACCESS);
        for (uint32_t i = 0; i < node->count; i++) {
            const Region *region = path_region(path, operands[i].one);
            if (region && region->space < SPACE_MANAGED && i + 1 != model->source &&
                node->children[i]->type->kind == TYPE_POINTER && node->children[i]->type->element->size)
                path_escape(path, node->children[i], operands[i].one, false);
        }
    }
}

static Scalar modelled_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    const uint8_t handles[] = {model->stream, model->event, model->effect == CALL_QUERY ? model->source : 0};
    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++)
        path_use_handle(path, path_actor(path, ACTOR_CALL, node), operand_at(node, operands, handles[i], 0));
    Scalar result = scalar_exact(0);
    switch (model->effect) {
    case CALL_ALLOCATE:
    case CALL_CREATE: return path_allocation_call(path, node, operands);
    case CALL_RELEASE:
        if (model->is_async) path_order_lifetime(path, node, ACTOR_RELEASE, operands[0].one, operands[1].one);
        path_release(path, node, node->children[0], operands[0].one, model->family);
        break;
    case CALL_COPY: path_copy(path, node, operands); break;
    case CALL_FILL: path_fill(path, node, operands); break;
    case CALL_STRING_TEXT:
        result = answer(path, node, operands);
        if (result.region) path_region(path, result)->space = SPACE_PAGEABLE;
        return result;
    case CALL_STRING_LENGTH: return string_length(path, operands[0].one);
    case CALL_COPY_STRING:
        path_host_access(path, path_actor(path, ACTOR_CALL, node), operands[0].one,
                         path_binary(path, OP_ADD, string_length(path, operands[1].one), scalar_exact(1)),
                         pointee_of(node->children[0]), true);
        path_escape(path, node->children[0], operands[0].one, false);
        break;
    case CALL_READ_RANGE:
    case CALL_WRITE_RANGE: range_call(path, node, operands); return answer(path, node, operands);
    case CALL_ALGORITHM: algorithm_call(path, node, operands); return unknown_call(path, node, operands);
    case CALL_PRINT: print_call(path, node, operands); return path_invent(path, node, NULL, node->type, 0);
    case CALL_CONTAINER:
        return path_container_call(path, node, operands, &result) ? result
                                                                  : unknown_call(path, node, operands);
    case CALL_RECORD_EVENT:
    case CALL_WAIT_EVENT:
    case CALL_SYNCHRONIZE: path_stream_call(path, node, operands); break;
    // Whether the work has finished is unknown, but code that goes on to use it has seen that it did.
    case CALL_POLL:
        path_stream_call(path, node, operands);
        return path_invent(path, node, NULL, node->type, 0);
    default:
        if (!model->is_runtime) return unknown_call(path, node, operands);
        change_state(path, node, operands);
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

Value path_perform(Machine *machine, const IrNode *node, const Value *operands) {
    Path *path = machine->context;
    switch (node->kind) {
    case IR_LAUNCH: path_launch(path, node, operands); break;
    case IR_DELETE: path_release(path, node, node->children[0], operands[0].one, FAMILY_NEW); break;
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
    default:
        return value_uniform(fits_model(node) ? modelled_call(path, node, operands)
                                              : unknown_call(path, node, operands));
    }
    return value_uniform(scalar_exact(0));
}
