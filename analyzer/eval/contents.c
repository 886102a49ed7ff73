// Whether an array on the host holds numbers that the program has no say in.
#include "analyzer/eval/contents.h"

#include "analyzer/ir/query.h"

#include <string.h>

static bool draws_number(const IrFunction *function) {
    static const char *const SOURCES[] = {"rand",    "std::rand", "random", "rand_r",    "lrand48",
                                          "drand48", "atoi",      "atof",   "std::atoi", NULL};
    return function->is_library && (g_strv_contains(SOURCES, function->name) ||
                                    g_str_has_suffix(function->name, "_distribution::operator()"));
}

// Only scaled or cut down to a range. A sum, as in `4 * i + rand() % 4`, may keep the elements apart.
static bool is_drawn(const IrNode *value) {
    value = ir_without_conversions(value);
    if (value->kind == IR_CALL) return draws_number(value->function);
    return value->kind == IR_BINARY && value->op >= OP_MULTIPLY && value->op <= OP_AND &&
           is_drawn(value->children[0]);
}

void contents_note_value(Region *region, const IrNode *value) {
    const IrKind kind = ir_without_conversions(value)->kind;
    if (kind == IR_INTEGER || kind == IR_REAL || region->contents == CONTENTS_COMPUTED) return;
    region->contents = is_drawn(value) ? CONTENTS_FROM_OUTSIDE : CONTENTS_COMPUTED;
}
