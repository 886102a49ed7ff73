// What the encoder does with what it can't follow: it takes an unknown value, or gives up.
#include "analyzer/solve/encode/encoder.h"

void give_up(Encoder *encoder, const IrNode *node, const char *format, ...) {
    if (encoder->trace->obstacle.text) return;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    encoder->trace->obstacle = obstacle_at(encoder->stage, node, "%s", text);
}

const Term *unknown_value(Encoder *encoder, const IrType *type) {
    if (!type_is_followed(type)) return NULL;
    const IrType *range = type->kind == TYPE_POINTER ? &IR_SIZE : type;
    return term_variable(encoder->terms, encoder->scene ? VARIES_BY_THREAD : 0, type_low(range),
                         type_high(range));
}

const Term *unknown_of_round(Encoder *encoder, Wide low, Wide high) {
    if (!encoder->scene) return term_variable(encoder->terms, 0, low, high);
    const Term *operands[MAX_LOOP_DEPTH + 4];
    // A new variable tells the function from others, and dates it.
    uint32_t count = 0;
    operands[count++] = term_variable(encoder->terms, 0, 0, 1);
    for (int axis = 0; axis < 3; axis++) operands[count++] = encoder->trace->block_index[axis];
    for (uint32_t i = 0; i < encoder->loop_depth; i++) operands[count++] = encoder->rounds[i];
    return term_compound(
        encoder->terms,
        (Term){.kind = TERM_APPLY, .constant = -(Wide)operands[0]->id, .low = low, .high = high}, operands,
        count);
}
