// Blocks, branches, jumps and calls.
#include "analyzer/solve/encode/encoder.h"

enum { MAX_CALL_DEPTH = 32 };

static bool is_kernel_frame(const Encoder *encoder) {
    return !encoder->frame->caller;
}

bool may_jump_out(const Encoder *encoder, const IrNode *node) {
    return node->traits & (is_kernel_frame(encoder) ? TRAIT_BREAKS | TRAIT_CONTINUES : TRAIT_JUMPS);
}

static void run_destructors(Encoder *encoder, guint scope, const IrVariable *spared) {
    for (guint i = encoder->declared->len; i-- > scope;) {
        const IrNode *declaration = g_array_index(encoder->declared, Declared, i).declaration;
        if (declaration && declaration->count && declaration->variable != spared)
            encode(encoder, declaration->children[0]);
    }
}

static void close_scope(Encoder *encoder, guint scope) {
    run_destructors(encoder, scope, NULL);
    for (guint i = scope; i < encoder->declared->len; i++) {
        Object *object = g_array_index(encoder->declared, Declared, i).object;
        object->is_dead = true;
        state_forget(encoder, object, 0, INT64_MAX, true);
    }
    g_array_set_size(encoder->declared, scope);
}

void encode_block(Encoder *encoder, const IrNode *node) {
    const guint scope = encoder->declared->len;
    for (uint32_t i = 0; i < node->count; i++) encode(encoder, node->children[i]);
    close_scope(encoder, scope);
}

// Sets `is_whole` to false if some thread that enters doesn't come out.
static const Term *encode_side(Encoder *encoder, const IrNode *branch, uint32_t side, bool *is_whole) {
    const guint scope = encoder->declared->len;
    const Term *guard = encoder->state.guard;
    const IrNode *node = branch->children[side];
    const Term *value = encode(encoder, node);
    if (branch->type->kind == TYPE_VOID) close_scope(encoder, scope);
    for (guint i = scope; i < encoder->declared->len; i++)
        if (g_array_index(encoder->declared, Declared, i).declaration->count)
            give_up(encoder, node, "a temporary here is destroyed on one side only");
    *is_whole &= encoder->state.guard == guard;
    return convert_value(encoder, value, node->type, branch->type);
}

const Term *encode_if(Encoder *encoder, const IrNode *node) {
    Terms *terms = encoder->terms;
    const Term *condition = term_truth(terms, encode_followed(encoder, node->children[0]));
    bool is_whole = true;
    if (term_is_number(condition))
        return encode_side(encoder, node, condition == terms->one ? 1 : 2, &is_whole);
    const Term *guard = encoder->state.guard, *control = encoder->state.control;
    State other = state_copy(&encoder->state);
    state_narrow(encoder, &encoder->state, condition);
    const Term *yes = encode_side(encoder, node, 1, &is_whole);
    const State first = encoder->state;
    encoder->state = other;
    state_narrow(encoder, &encoder->state, term_not(terms, condition));
    const Term *no = encode_side(encoder, node, 2, &is_whole);
    other = encoder->state;
    encoder->state = first;
    const bool has_yes = is_live(encoder, &first), has_no = is_live(encoder, &other);
    state_merge(encoder, &encoder->state, other, condition);
    if (is_whole && (has_yes || has_no)) encoder->state.guard = guard;
    if (!may_jump_out(encoder, node)) encoder->state.control = control;
    if (!yes || !no || !has_yes || !has_no) return has_yes ? yes : no;
    return term_choice(terms, condition, yes, no);
}

static const Term *matches(Encoder *encoder, const IrNode *node, const Term *value, const IrNode *label) {
    const IrNode *wanted = label->children[0];
    const Term *number =
        convert_value(encoder, encode_followed(encoder, wanted), wanted->type, node->children[0]->type);
    return term_equal(encoder->terms, value, number ? number : unknown_value(encoder, &IR_LONG));
}

void encode_switch(Encoder *encoder, const IrNode *node) {
    Terms *terms = encoder->terms;
    const Term *value = encode_followed(encoder, node->children[0]);
    if (!is_live(encoder, &encoder->state)) return;
    const IrNode *body = node->children[1];
    g_autofree const Term **tests = g_new0(const Term *, body->count + 1);
    const Term *matches_none = terms->one;
    for (uint32_t i = 0; i < body->count; i++) {
        if (body->children[i]->kind != IR_CASE || !body->children[i]->count) continue;
        tests[i] = matches(encoder, node, value, body->children[i]);
        matches_none = term_and(terms, matches_none, term_not(terms, tests[i]));
    }
    State entry = state_take(encoder);
    const Term *guard = entry.guard, *control = entry.control;
    Exits exits = {encoder->frame->exits, node, encoder->declared->len, .broken = state_dead(encoder)};
    encoder->frame->exits = &exits;
    for (uint32_t i = 0; i < body->count; i++) {
        if (body->children[i]->kind != IR_CASE) {
            encode(encoder, body->children[i]);
            continue;
        }
        State arriving = state_copy(&entry);
        state_narrow(encoder, &arriving, tests[i] ? tests[i] : matches_none);
        if (!tests[i]) matches_none = terms->zero;
        state_merge(encoder, &encoder->state, arriving, NULL);
    }
    close_scope(encoder, exits.scope);
    encoder->frame->exits = exits.outer;
    state_narrow(encoder, &entry, matches_none);
    state_merge(encoder, &encoder->state, exits.broken, NULL);
    state_merge(encoder, &encoder->state, entry, NULL);
    if (may_jump_out(encoder, node) || !is_live(encoder, &encoder->state)) return;
    encoder->state.guard = guard;
    encoder->state.control = control;
}

static void encode_return(Encoder *encoder, const IrNode *node) {
    Activation *frame = encoder->frame;
    const IrType *type = frame->function->result;
    const Term *value = node->count ? encode(encoder, node->children[0]) : NULL;
    if (node->count && type_is_followed(type))
        state_set(&encoder->state, (Slot){frame->result, 0, type,
                                          convert_value(encoder, value, node->children[0]->type, type)});
    run_destructors(encoder, frame->scope, g_steal_pointer(&frame->released));
    if (is_kernel_frame(encoder))
        state_resume(encoder, state_dead(encoder));
    else
        state_merge(encoder, &frame->returned, state_take(encoder), NULL);
}

void encode_jump(Encoder *encoder, const IrNode *node) {
    Exits *exits = encoder->frame->exits;
    while (node->kind == IR_CONTINUE && exits && exits->node->kind == IR_SWITCH) exits = exits->outer;
    if (node->kind == IR_RETURN) {
        encode_return(encoder, node);
    } else if (node->kind == IR_TRAP) {
        for (uint32_t i = 0; i < node->count; i++) encode(encoder, node->children[i]);
        state_resume(encoder, state_dead(encoder));
    } else if (!exits) {
        give_up(encoder, node, "this jump is not followed");
    } else {
        run_destructors(encoder, exits->scope, NULL);
        state_merge(encoder, node->kind == IR_BREAK ? &exits->broken : &exits->continued, state_take(encoder),
                    NULL);
    }
}

static bool is_running(const Activation *frame, const IrFunction *function) {
    return frame && (frame->function == function || is_running(frame->caller, function));
}

static void bind_parameters(Encoder *encoder, const IrFunction *function, const Term *const *arguments,
                            uint32_t count) {
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const IrVariable *parameter = function->parameters[i];
        const Term *value =
            i < count && arguments[i] ? arguments[i] : unknown_value(encoder, parameter->type);
        Object *local = local_object(encoder, parameter, NULL);
        if (type_is_followed(parameter->type))
            state_set(&encoder->state, (Slot){local, 0, parameter->type, value});
    }
}

const Term *inline_call(Encoder *encoder, const IrNode *call, IrFunction *function,
                        const Term *const *arguments, uint32_t count) {
    if (is_running(encoder->frame, function) || encoder->call_depth == MAX_CALL_DEPTH)
        give_up(encoder, call, "'%s' is recursive", function->name);
    if (call && count != function->parameter_count)
        give_up(encoder, call, "the arguments of '%s' are not followed", function->name);
    if (!is_live(encoder, &encoder->state)) return NULL;
    g_hash_table_add(encoder->stage->entered, function);
    g_autofree Object **locals = g_new0(Object *, function->slot_count + 1);
    Activation frame = {.caller = encoder->frame,
                        .function = function,
                        .locals = locals,
                        .result = stage_object(encoder->stage, (Object){.kind = OBJECT_LOCAL}, false),
                        .scope = encoder->declared->len,
                        .returned = state_dead(encoder)};
    const Term *guard = encoder->state.guard, *control = encoder->state.control;
    encoder->frame = &frame;
    encoder->call_depth++;
    bind_parameters(encoder, function, arguments, count);
    encode(encoder, function->body);
    close_scope(encoder, frame.scope);
    const bool has_returned = is_live(encoder, &frame.returned);
    state_merge(encoder, &encoder->state, frame.returned, NULL);
    encoder->frame = frame.caller;
    encoder->call_depth--;
    if (has_returned) encoder->state.guard = guard;
    encoder->state.control = control;
    const Slot *result = state_find(&encoder->state, frame.result, 0);
    const Term *value = result ? result->value : NULL;
    state_forget(encoder, frame.result, 0, INT64_MAX, true);
    frame.result->is_dead = true;
    return value;
}
