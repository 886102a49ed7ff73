#include "analyzer/eval/inputs.h"

#include <string.h>

Inputs inputs_of(const GPtrArray *list) {
    g_assert(list->len <= MAX_INPUTS);
    Inputs inputs = {.count = list->len};
    for (guint i = 0; i < list->len; i++) {
        inputs.symbols[i] = list->pdata[i];
        inputs.values[i] = inputs.symbols[i]->value;
    }
    return inputs;
}

bool inputs_fix(Symbols *symbols, const Inputs *inputs) {
    // A condition on two sizes may allow one value only once the other has been given.
    for (uint32_t i = 0; i < inputs->count; i++) symbols_try(symbols, inputs->symbols[i], inputs->values[i]);
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (!symbols_try(symbols, inputs->symbols[i], inputs->values[i])) return false;
        symbols_fix(symbols, inputs->symbols[i]);
    }
    return true;
}

const IrField *device_property_in(const IrNode *load) {
    const IrNode *part = load && load->kind == IR_LOAD ? load->children[0] : NULL;
    while (part && (part->kind == IR_INDEX || part->kind == IR_UNARY)) part = part->children[0];
    const bool is_property = part && part->kind == IR_FIELD && part->field->owner &&
                             strcmp(part->field->owner->name, "cudaDeviceProp") == 0;
    return is_property ? part->field : NULL;
}

bool symbol_describes_gpu(const Symbol *symbol) {
    return symbol->source == SOURCE_GPU || device_property_in(symbol->origin);
}

bool symbol_is_free(const Symbol *symbol) {
    const IrNode *origin = symbol->origin;
    return symbol->is_size && !symbol->is_lost && !symbol_describes_gpu(symbol) &&
           (!origin || origin->kind == IR_LOAD || (origin->kind == IR_CALL && origin->function->is_standard));
}

bool symbols_are_free(const GPtrArray *list) {
    for (guint i = 0; i < list->len; i++)
        if (!((const Symbol *)list->pdata[i])->is_fixed && !symbol_is_free(list->pdata[i])) return false;
    return list->len <= MAX_INPUTS;
}

static bool try_lower(Symbols *symbols, Symbol *symbol, int64_t value, InputTest holds, void *context) {
    const guint mark = symbols_mark(symbols);
    if (symbols_try(symbols, symbol, value) && holds(context)) return true;
    symbols_untry_since(symbols, mark);
    return false;
}

void symbol_lower(Symbols *symbols, Symbol *symbol, int64_t least, InputTest holds, void *context) {
    if (symbol->is_fixed || symbol->value <= least || try_lower(symbols, symbol, least, holds, context))
        return;
    // Steps that are powers of two keep to a size that must be a multiple of one.
    for (int64_t step = (int64_t)1 << (g_bit_storage((gulong)symbol->value) - 1); step > 0; step /= 2)
        if (symbol->value - step > least) try_lower(symbols, symbol, symbol->value - step, holds, context);
}
