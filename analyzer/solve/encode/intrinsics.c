// What device code calls in libraries, and its inline PTX. Only what is listed here is proved.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/cuda/ptx.h"
#include "analyzer/ir/query.h"

#include <string.h>

// Functions that touch one element through each pointer, and nothing else. Each entry starts a name.
static const char *const ELEMENTWISE[] = {
    "sincos",
    "__sincosf",
    "modf",
    "frexp",
    "remquo",
    "curand",
    "skipahead",
    "operator",
    "__half",
    "__nv_bfloat",
    "__nv_fp8",
    "__nv_cvt",
    "dim3::",
    "std::modf",
    "std::frexp",
    "tex",
    "__ld",
    "cooperative_groups::plus",
    "cooperative_groups::greater",
    "cooperative_groups::less",
    "nvcuda::wmma::fill_fragment",
    "nvcuda::wmma::mma_sync",
    "nvcuda::wmma::fragment",
};

// Functions that may wait, or write memory, though they are given no pointer. Each is part of a name.
static const char *const INVISIBLE[] = {
    "bar", "sync", "surf", "cluster", "cub::", "cooperative_groups::", "cuda::"};

static void touch_operands(Encoder *encoder, const IrNode *node, const Term *const *operands,
                           bool is_listed) {
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        if (!operands[i] || (type->kind != TYPE_POINTER && !operands[i]->has_address)) continue;
        const Object *object = object_at(operands[i]);
        const IrType *element = type->kind == TYPE_POINTER ? type->element : NULL;
        // An aggregate that is passed or returned by value is a temporary, with no type on its address.
        if ((!element || !element->size) && object && object->kind == OBJECT_LOCAL &&
            object->address == operands[i])
            element = object->type;
        // The user's class may have methods that the library calls.
        bool leads_on = !element || element->copies_flat || ir_is_lambda(element) ||
                        (element->kind == TYPE_RECORD && !element->leaves && !is_listed);
        for (uint32_t j = 0; element && element->leaves && j < element->leaf_count; j++)
            leads_on |= element->leaves[j].type->kind == TYPE_POINTER;
        // Some of cuRAND's generators read tables, and one is shared by a block.
        if (element && g_str_has_prefix(node->function->name, "curand"))
            leads_on |= element->kind != TYPE_RECORD || strstr(element->name, "tgp32");
        const bool is_by_value = element && type->element != element;
        if (leads_on || (!is_listed && !is_by_value))
            give_up(encoder, node, "what '%s' does to memory is not modelled", node->function->name);
        else
            object_touch(encoder, node, operands[i], element->size,
                         element->is_const ? ACCESS_READ : ACCESS_WRITE);
    }
}

static bool is_elementwise(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(ELEMENTWISE); i++)
        if (g_str_has_prefix(name, ELEMENTWISE[i])) return !strstr(name, "operator new");
    return false;
}

static void other_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const char *name = node->function->name;
    const bool is_listed = is_elementwise(name);
    for (size_t i = 0; i < G_N_ELEMENTS(INVISIBLE) && !is_listed; i++)
        if (strstr(name, INVISIBLE[i]) && !g_str_has_prefix(name, "cuda::std::"))
            give_up(encoder, node, "'%s' is not modelled", name);
    touch_operands(encoder, node, operands, is_listed);
}

static const Term *allocate(Encoder *encoder, const Term *bytes) {
    return stage_object(encoder->stage,
                        (Object){.kind = OBJECT_HEAP, .name = "a block of the heap", .bytes = bytes}, true)
        ->address;
}

static void atomic_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const IrType *type = node->count ? node->children[0]->type : &IR_VOID;
    if (type->kind != TYPE_POINTER || !type->element) {
        give_up(encoder, node, "'%s' is not modelled", node->function->name);
        return;
    }
    // One that is atomic only within its block may race with another block's.
    const Object *object = object_at(operands[0]);
    const bool is_plain =
        g_str_has_suffix(node->function->name, "_block") && !(object && object->kind == OBJECT_SHARED);
    object_touch(encoder, node, operands[0], type->element->size, is_plain ? ACCESS_WRITE : ACCESS_ATOMIC);
    for (uint32_t i = 1; i < node->count; i++) escape_value(encoder, operands[i]);
}

static void copy_or_fill(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const CallModel *model = node->function->model;
    const Term *bytes = model->bytes <= node->count ? operands[model->bytes - 1] : NULL;
    if (model->is_async || !bytes || !term_is_number(bytes) || bytes->constant > INT32_MAX) {
        give_up(encoder, node, "this use of '%s' is not modelled", node->function->name);
        return;
    }
    if (model->source)
        object_touch(encoder, node, operands[model->source - 1], (int64_t)bytes->constant, ACCESS_READ);
    object_touch(encoder, node, operands[0], (int64_t)bytes->constant, ACCESS_WRITE);
}

// With `%s` it would read on to the end of a string, which only a literal is sure to have.
static void print(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        const bool is_text = type->kind == TYPE_POINTER && type->element && type->element->size == 1;
        if (is_text &&
            !(operands[i]->kind == TERM_VARIABLE && operands[i]->object && operands[i]->object->is_literal))
            give_up(encoder, node, "the length of a string that is printed here is unknown");
    }
}

static const Term *library_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const CallModel *model = node->function->model;
    if (model && model->is_runtime && model->effect != CALL_LAST_ERROR) {
        give_up(encoder, node, "'%s' is not modelled in device code", node->function->name);
        return NULL;
    }
    switch (model ? model->effect : CALL_PRIVATE) {
    case CALL_BARRIER: meet_at(encoder, node, SCOPE_BLOCK); break;
    case CALL_WARP:
        if (model->warp == WARP_SYNC && (!node->count || operands[0]->low == UINT32_MAX))
            meet_at(encoder, node, SCOPE_WARP);
        touch_operands(encoder, node, operands, true);
        break;
    case CALL_GROUP:
        if (model->group >= GROUP_SYNC) touch_operands(encoder, node, operands, true);
        return group_call(encoder, node, operands);
    case CALL_ATOMIC: atomic_call(encoder, node, operands); break;
    case CALL_ALLOCATE: return node->count == 1 ? allocate(encoder, operands[0]) : NULL;
    case CALL_COPY:
    case CALL_FILL: copy_or_fill(encoder, node, operands); break;
    case CALL_PRINT: print(encoder, node, operands); break;
    case CALL_RELEASE:
    case CALL_LAST_ERROR: break;
    default: other_call(encoder, node, operands); break;
    }
    return NULL;
}

static void run_instruction(Encoder *encoder, const IrNode *node, const PtxInstruction *instruction) {
    const bool is_whole_block = instruction->effect == PTX_BARRIER_SYNC && !instruction->threads &&
                                !instruction->predicate && instruction->barrier &&
                                instruction->barrier->kind == PTX_OPERAND_NUMBER;
    if (is_whole_block)
        meet_at(encoder, node, SCOPE_BLOCK);
    else if (instruction->effect != PTX_PURE && instruction->effect != PTX_WARP_COLLECTIVE &&
             instruction->effect != PTX_FENCE)
        give_up(encoder, node, "the PTX instruction '%s' is not modelled", instruction->opcode);
}

static void assembly(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const IrAssembly *code = node->assembly;
    for (uint32_t i = 0; i < code->instruction_count; i++)
        run_instruction(encoder, node, &code->instructions[i]);
    for (uint32_t i = 0; i < node->count; i++) {
        if (i < code->input_count)
            escape_value(encoder, operands[i]);
        else if (operands[i])
            object_touch(encoder, node, operands[i], code->output_types[i - code->input_count]->size,
                         ACCESS_WRITE);
    }
}

static void opaque(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    for (uint32_t i = 0; i < node->count; i++) {
        if (!operands[i] || (!operands[i]->has_address && node->children[i]->type->kind != TYPE_POINTER))
            continue;
        const Object *object = object_at(operands[i]);
        if (!object || object->kind != OBJECT_LOCAL)
            give_up(encoder, node, "what is done to memory here is not modelled");
        escape_value(encoder, operands[i]);
    }
}

const Term *encode_on_device(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    switch (node->kind) {
    case IR_CALL: return library_call(encoder, node, operands);
    case IR_NEW:
        return allocate(
            encoder, operands[0] ? term_scale(encoder->terms, node->operand_type->size, operands[0]) : NULL);
    case IR_ASSEMBLY: assembly(encoder, node, operands); break;
    case IR_OPAQUE: opaque(encoder, node, operands); break;
    default: break;
    }
    return NULL;
}
