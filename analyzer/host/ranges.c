// What the C and C++ libraries read and write of the strings and ranges that they are given.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

#include <string.h>

Scalar path_string_length(Path *path, Scalar string) {
    const Region *region = path_region(path, string);
    const IrNode *origin = region ? region->provenance.allocated.node : NULL;
    if (origin && origin->kind == IR_STRING && string.certainty == EXACT)
        return scalar_exact(region->size.number - 1 - string.number);
    void *key = GSIZE_TO_POINTER(hash_mix(string.fingerprint, region ? region->id + (region->changed_at << 20)
                                                                     : ++path->memory->clock));
    if (!g_hash_table_contains(path->answers, key)) {
        const Scalar length = path_invent(path, NULL, "the string's length", &IR_SIZE, 0);
        g_hash_table_insert(path->answers, key, g_memdup2(&length, sizeof length));
    }
    return *(const Scalar *)g_hash_table_lookup(path->answers, key);
}

// An algorithm over [first, last), or over a count of elements.
void path_range_call(Path *path, const IrNode *node, const Value *operands) {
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
    if (writes)
        output_write(path, first);
    else
        output_read(path, node, first, bytes);
    const Scalar target = operand_at(node, operands, model->target, 0);
    output_write(path, target);
    const bool to_device =
        model->target && node->children[model->target - 1]->type->library == LIBRARY_DEVICE_POINTER;
    if (to_device || node->children[0]->type->library == LIBRARY_DEVICE_POINTER) path_wait_for_all(path);
    if (!writes && target.region && !to_device)
        path_host_access(path, path_actor(path, ACTOR_CALL, node), target, scalar_exact(1), NULL, true);
    if (target.region) region_forget_all(path_region(path, target));
}

// Through Thrust's iterators the host may reach device memory.
void path_algorithm_call(Path *path, const IrNode *node, const Value *operands) {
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
void path_print_call(Path *path, const IrNode *node, const Value *operands) {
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
