#include "analyzer/device/execute/maths.h"

#include <math.h>
#include <string.h>

typedef double (*RealFunction)(double);

// Also as `std::exp`, `expf` and `__expf`.
static RealFunction function_of(const IrNode *call) {
    static const struct {
        const char *name;
        RealFunction function;
    } FUNCTIONS[] = {{"fabs", fabs}, {"exp", exp},   {"exp2", exp2},   {"log", log},     {"sin", sin},
                     {"cos", cos},   {"tanh", tanh}, {"round", round}, {"trunc", trunc}, {"rint", rint}};
    if (call->count != 1 || call->type->kind != TYPE_REAL || call->type->library ||
        call->children[0]->type->kind != TYPE_REAL)
        return NULL;
    const char *name = call->function->name;
    if (g_str_has_prefix(name, "std::")) name += strlen("std::");
    name += strspn(name, "_");
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
        if (!g_str_has_prefix(name, FUNCTIONS[i].name)) continue;
        const char *suffix = name + strlen(FUNCTIONS[i].name);
        if (!*suffix || strcmp(suffix, "f") == 0) return FUNCTIONS[i].function;
    }
    return NULL;
}

Value compute_maths(Machine *machine, const IrNode *call, const Value *operands, Value result) {
    const RealFunction function = function_of(call);
    FOR_EACH_LANE(machine, lane) {
        Scalar *scalar = result.lanes ? &result.lanes[lane] : &result.one;
        if (function && value_at(operands, lane)->certainty != UNKNOWN) {
            const double real = function(scalar_as_real(*value_at(operands, lane)));
            const uint16_t marks = scalar->marks;
            *scalar = scalar_real(call->type->size == 4 ? (float)real : real);
            scalar->marks = marks;
        }
        for (uint32_t i = 0; i < call->count; i++) scalar->sizes |= value_at(&operands[i], lane)->sizes;
        if (!result.lanes) break;
    }
    return result;
}
