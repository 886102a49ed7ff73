// Encodes one node. What is not listed here, or bears a loss, stops the encoder.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/cuda/limits.h"
#include "analyzer/ir/query.h"

const Term *encode_followed(Encoder *encoder, const IrNode *node) {
    const Term *value = encode(encoder, node);
    return value ? value : unknown_value(encoder, type_is_followed(node->type) ? node->type : &IR_LONG);
}

static const Term *encode_integer(Encoder *encoder, const IrNode *node) {
    Terms *terms = encoder->terms;
    if (!type_is_followed(node->type)) return NULL;
    const Term *number = term_number(terms, node->number);
    // A cooperative group is a number too, whatever its size.
    if (node->type->kind == TYPE_POINTER || node->type->library) return number;
    return node->type->kind == TYPE_BOOL
               ? term_truth(terms, number)
               : term_wrap(terms, number, type_low(node->type), type_high(node->type));
}

static const Term *encode_update(Encoder *encoder, const IrNode *node) {
    const IrType *type = node->operand_type;
    const Term *operand = encode(encoder, node->children[1]);
    const Term *address = encode_followed(encoder, node->children[0]);
    const Term *old = object_load(encoder, node, address, node->type);
    if (node->type->kind != TYPE_POINTER && node->op != OP_SHIFT_LEFT && node->op != OP_SHIFT_RIGHT)
        operand = convert_value(encoder, operand, node->children[1]->type, type);
    if (node->type->kind == TYPE_POINTER) type = node->type;
    const Term *result =
        apply_binary(encoder, node->op, type, convert_value(encoder, old, node->type, type), operand);
    result = convert_value(encoder, result, type, node->type);
    object_store(encoder, node, address, node->type, result);
    return node->postfix ? old : result;
}

static const Term *encode_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    IrFunction *function = node->kind == IR_CALL ? node->function : NULL;
    const Object *code = node->kind == IR_INDIRECT && operands[0] ? object_at(operands[0]) : NULL;
    if (code) function = code->function;
    if (!function || node->is_virtual) {
        give_up(encoder, node, "the function that is called here is unknown");
        return NULL;
    }
    if (!function->is_kernel && (encoder->scene || !function->is_device_body) &&
        ir_body(encoder->stage->program, function)) {
        const uint32_t first = node->kind == IR_INDIRECT && !ir_is_lambda(function->owner);
        return inline_call(encoder, node, function, operands + first, node->count - first);
    }
    if (code || !function->is_library) {
        give_up(encoder, node, "'%s' is out of sight", function->name);
        return NULL;
    }
    return encoder->scene ? encode_on_device(encoder, node, operands)
                          : encode_on_host(encoder, node, operands);
}

static const Term *encode_with_operands(Encoder *encoder, const IrNode *node) {
    g_autofree const Term **operands = g_new0(const Term *, node->count + 1);
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *child = node->children[i];
        operands[i] =
            type_is_followed(child->type) ? encode_followed(encoder, child) : encode(encoder, child);
    }
    if (!is_live(encoder, &encoder->state)) return NULL;
    if (node->kind == IR_CALL || node->kind == IR_INDIRECT) return encode_call(encoder, node, operands);
    if (node->kind != IR_LAUNCH)
        return encoder->scene ? encode_on_device(encoder, node, operands)
                              : encode_on_host(encoder, node, operands);
    encode_launch(encoder, node, operands);
    return NULL;
}

static const Term *encode_memory(Encoder *encoder, const IrNode *node) {
    IrNode *const *children = node->children;
    const Term *second = NULL;
    if (node->kind == IR_STORE) second = encode(encoder, children[1]);
    if (node->kind == IR_COPY) second = encode_followed(encoder, children[1]);
    const Term *address = encode_followed(encoder, children[0]);
    switch (node->kind) {
    case IR_LOAD: return object_load(encoder, node, address, node->type);
    case IR_STORE:
        second = convert_value(encoder, second, children[1]->type, node->type);
        object_store(encoder, node, address, node->type, second);
        return second;
    case IR_COPY: object_copy(encoder, node, address, second, node->operand_type); return address;
    default: object_zero(encoder, node, address, node->operand_type); return NULL;
    }
}

static const Term *encode_string(Encoder *encoder, const IrNode *node) {
    const Object text = {.kind = encoder->scene ? OBJECT_BUFFER : OBJECT_HOST,
                         .name = "a string",
                         .is_literal = true,
                         .bytes = term_number(encoder->terms, node->string.bytes)};
    return stage_object(encoder->stage, text, false)->address;
}

static bool may_go_on(Encoder *encoder, const IrNode *node) {
    if (!is_live(encoder, &encoder->state)) return false;
    if (++encoder->terms->work > encoder->stage->work_limit) {
        give_up(encoder, NULL, "the kernel is too large for the budget");
        encoder->trace->obstacle.is_budget = true;
    }
    if (encoder->terms->is_spoilt) give_up(encoder, node, "the arithmetic here is too involved");
    if (node->loss) give_up(encoder, node, "this is %s", ir_loss_text(node->loss));
    return !encoder->trace->obstacle.text;
}

const Term *encode(Encoder *encoder, const IrNode *node) {
    if (!may_go_on(encoder, node)) return NULL;
    if (encoder->stage->sought && g_hash_table_contains(encoder->stage->sought, node))
        g_array_append_vals(encoder->trace->arrivals, &(Meeting){.node = node, .guard = encoder->state.guard},
                            1);
    Terms *terms = encoder->terms;
    IrNode *const *children = node->children;
    const Term *value = NULL;
    switch (node->kind) {
    case IR_INTEGER: return encode_integer(encoder, node);
    case IR_STRING: return encode_string(encoder, node);
    case IR_VARIABLE: return object_of_variable(encoder, node)->address;
    case IR_FUNCTION: return object_of_function(encoder, node->function)->address;
    case IR_BUILTIN: return encoder->scene ? builtin_value(encoder, node->number) : NULL;
    case IR_FIELD: return term_plus(terms, encode_followed(encoder, children[0]), node->field->offset);
    case IR_INDEX:
        value = encode_followed(encoder, children[0]);
        return term_add_scaled(terms, value, node->number, encode_followed(encoder, children[1]));
    case IR_LOAD:
    case IR_STORE:
    case IR_COPY:
    case IR_ZERO: return encode_memory(encoder, node);
    case IR_UPDATE: return encode_update(encoder, node);
    case IR_UNARY: return apply_unary(encoder, node, encode(encoder, children[0]));
    case IR_BINARY:
        value = encode(encoder, children[0]);
        return apply_binary(encoder, node->op, node->operand_type, value, encode(encoder, children[1]));
    case IR_SEQUENCE:
        for (uint32_t i = 0; i < node->count; i++) value = encode(encoder, children[i]);
        return value;
    case IR_DECLARE: local_object(encoder, node->variable, node); break;
    case IR_RELEASE: encoder->frame->released = node->variable; break;
    case IR_BLOCK: encode_block(encoder, node); break;
    case IR_IF: return encode_if(encoder, node);
    case IR_LOOP: encode_loop(encoder, node); break;
    case IR_SWITCH: encode_switch(encoder, node); break;
    case IR_REAL:
    case IR_LABEL: break;
    case IR_CASE:
    case IR_GOTO: give_up(encoder, node, "a 'goto' is not followed"); break;
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_TRAP: encode_jump(encoder, node); break;
    default:
        value = encode_with_operands(encoder, node);
        return value ? value : unknown_value(encoder, node->type);
    }
    return NULL;
}

static const Term *index_below(Terms *terms, const Term *extent, Variance varies, Wide limit) {
    if (extent->high <= 1) return terms->zero;
    Term *index = term_variable(terms, varies, 0, MIN(extent->high, limit) - 1);
    index->ceiling = term_is_number(extent) ? NULL : term_plus(terms, extent, -1);
    return index;
}

static void begin_kernel(Encoder *encoder) {
    const Scene *scene = encoder->scene;
    for (int axis = 2; axis >= 0; axis--)
        encoder->trace->block_index[axis] =
            index_below(encoder->terms, scene->grid[axis], VARIES_BY_BLOCK, axis ? MAX_GRID_YZ : MAX_GRID_X);
    for (int axis = 2; axis >= 0; axis--)
        encoder->trace->thread_index[axis] =
            index_below(encoder->terms, scene->block[axis], VARIES_BY_THREAD, MAX_BLOCK_THREADS);
    encoder->state.guard = scene->given;
    for (uint32_t i = 0; i < scene->slot_count; i++) state_set(&encoder->state, scene->slots[i]);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        state_set(&encoder->state,
                  (Slot){encoder->phases, scope * IR_ADDRESS.size, &IR_ADDRESS, encoder->terms->zero});
}

// Sets `is_stale` if the function changes what it was taken not to.
static Trace *encode_once(Stage *stage, const Scene *scene, IrFunction *function, Lessons *lessons,
                          bool *is_stale) {
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){.touches = g_array_new(false, false, sizeof(Touch)),
                     .meetings = g_array_new(false, false, sizeof(Meeting)),
                     .arrivals = g_array_new(false, false, sizeof(Meeting)),
                     .loops = g_hash_table_new(NULL, NULL),
                     .scenes = g_ptr_array_new()};
    g_autoptr(GArray) declared = g_array_new(false, false, sizeof(Declared));
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) read_as_set = g_hash_table_new(NULL, NULL);
    Encoder encoder = {
        .stage = stage,
        .terms = stage->terms,
        .scene = scene,
        .contract = scene ? scene->contract : NULL,
        .lessons = lessons,
        .trace = trace,
        .state = {stage->terms->one, stage->terms->one, g_array_new(false, false, sizeof(Slot))},
        .declared = declared,
        .phases = stage_object(stage, (Object){.kind = OBJECT_LOCAL, .owner = scene}, false),
        .shared = shared,
        .read_as_set = read_as_set};
    if (scene) begin_kernel(&encoder);
    if (ir_body(stage->program, function))
        inline_call(&encoder, NULL, function, scene ? scene->arguments : NULL,
                    scene ? function->parameter_count : 0);
    else
        give_up(&encoder, NULL, "'%s' is out of sight", function->name);
    if (stage->terms->is_spoilt) give_up(&encoder, NULL, "its arithmetic is too involved");
    state_clear(&encoder.state);

    GHashTableIter objects;
    g_hash_table_iter_init(&objects, read_as_set);
    for (Object *object = NULL; g_hash_table_iter_next(&objects, (void **)&object, NULL);)
        *is_stale |= g_hash_table_contains(lessons->changing, object) ||
                     (lessons->has_children && object->kind != OBJECT_ARGUMENT);
    return trace;
}

Trace *encode_kernel(Stage *stage, const Scene *scene, Lessons *lessons) {
    const ContractMark mark = contract_mark(scene->contract);
    while (true) {
        bool is_stale = false;
        Trace *trace = encode_once(stage, scene, scene->kernel, lessons, &is_stale);
        if (!is_stale || trace->obstacle.text) return trace;
        trace_free(trace);
        contract_take_back(scene->contract, mark);
    }
}

Trace *encode_main(Stage *stage, IrFunction *main) {
    bool is_stale = false;
    g_auto(Lessons) lessons = lessons_new();
    return encode_once(stage, NULL, main, &lessons, &is_stale);
}
