// Runtime calls that set or ask something, and move no data.
#include "analyzer/host/devices.h"

#include <string.h>

// The values of cudaFuncAttributeMaxDynamicSharedMemorySize and cudaDevAttrPageableMemoryAccess.
enum { ATTRIBUTE_DYNAMIC_SHARED = 8, ATTRIBUTE_PAGEABLE_ACCESS = 88 };

static void set_attribute(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    const Region *code = path_region(path, operand_at(node, operands, model->target, 0));
    const Scalar attribute = operand_at(node, operands, model->kind, 0);
    if (attribute.certainty == EXACT && attribute.number != ATTRIBUTE_DYNAMIC_SHARED) return;
    IrFunction *kernel = code ? code->function : NULL;
    // The calls that take a fourth argument name a device there.
    const Scalar device = node->count > 3 ? size_unknown() : path_selection(path, node).device;
    setting_add(path, (Setting){SETTING_OPT_IN, kernel, device,
                                symbols_settle(path->symbols, operand_at(node, operands, model->value, 0)),
                                machine_place(path->machine, node)});
    g_hash_table_add(path->opt_ins, kernel);
    note_opt_in(path->analysis, kernel);
}

// The address that cudaGetSymbolAddress gives is good on the host, so it is a buffer of its own.
static Scalar symbol_address(Path *path, const IrNode *node, Scalar symbol) {
    Region *variable = path_region(path, path_symbol(path, node, symbol));
    if (!variable) return path_invent(path, node, NULL, &IR_ADDRESS, 0);
    region_forget_all(variable);
    return path_allocate(path, node, SPACE_DEVICE, variable->size,
                         (Provenance){.name = variable->provenance.name});
}

// The runtime suggests the largest block that fills a multiprocessor, and so the largest that is allowed,
// unless the kernel needs very many registers.
static void suggest_block(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    for (uint32_t i = 0; i < model->out; i++) path_escape(path, node->children[i], operands[i].one, false);
    const Region *code = path_region(path, operands[model->source - 1].one);
    const Scalar limit = symbols_settle(path->symbols, operands[model->value - 1].one);
    if (!code || !code->function || limit.certainty != EXACT) return;
    int64_t threads = MAX_BLOCK_THREADS;
    if (limit.number > 0) threads = MIN(threads, limit.number);
    if (code->function->max_threads) threads = MIN(threads, code->function->max_threads);
    const Scalar block = path_invent(path, NULL, "the suggested block size", &IR_INT, 0);
    symbols_require(path->symbols, path_binary(path, OP_EQUAL, block, scalar_exact(threads)), true);
    machine_store(path->machine, node, operands[model->out - 1], &IR_INT, value_uniform(block));
}

static void answer_query(Path *path, const IrNode *node, const Value *operands) {
    for (uint32_t i = 0; i < node->count; i++) {
        const Region *region = path_region(path, operands[i].one);
        if (region && region->space < SPACE_MANAGED && i + 1 != node->function->model->source &&
            node->children[i]->type->kind == TYPE_POINTER && node->children[i]->type->element->size)
            path_escape(path, node->children[i], operands[i].one, false);
    }
    if (node->count < 2 || strcmp(node->function->name, "cudaDeviceGetAttribute") != 0) return;
    path->asked_about_pageable_access |= scalar_is(operands[1].one, ATTRIBUTE_PAGEABLE_ACCESS);
    property_answer(path, node, operands);
}

void path_change_state(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    switch (model->effect) {
    case CALL_REGISTER: path_register(path, node, operands); break;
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
    case CALL_SUGGEST_BLOCK: suggest_block(path, node, operands); break;
    case CALL_SET_ATTRIBUTE: set_attribute(path, node, operands); break;
    case CALL_LAST_ERROR:
        if (!node->is_discarded) g_ptr_array_set_size(path->unchecked, 0);
        break;
    default: answer_query(path, node, operands);
    }
}
