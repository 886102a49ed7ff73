// The GPU's answers about itself. A program has to work on any GPU in use, so their values are fair inputs.
#include "analyzer/host/path.h"

#include "analyzer/eval/inputs.h"
#include "analyzer/ir/query.h"

static void require(Path *path, IrOperator op, Scalar left, int64_t right) {
    symbols_require(path->symbols, path_binary(path, op, left, scalar_exact(right)), true);
}

// However often it is asked, a property has one value on a path.
static Scalar value_of(Path *path, const GpuProperty *property) {
    if (property_position(property) >= VARYING_PROPERTIES) return scalar_exact(property->usual);
    Scalar *known = &path->properties[property_position(property)];
    if (known->term) return *known;
    const Symbol symbol = {.name = property->field,
                           .type = &IR_INT,
                           .value = property->usual,
                           .is_size = true,
                           .source = SOURCE_GPU};
    *known = symbols_add(path->symbols, symbol, 0);
    require(path, OP_GREATER_EQUAL, *known, property->least);
    require(path, OP_LESS_EQUAL, *known, property->most);
    if (property->step > 1)
        require(path, OP_EQUAL, path_binary(path, OP_REMAINDER, *known, scalar_exact(property->step)), 0);
    return *known;
}

bool property_is_loaded(Path *path, const IrNode *load, Scalar *value) {
    const IrField *field = device_property_in(load);
    if (!field) return false;
    const IrNode *address = load->children[0];
    const IrNode *index = address->kind == IR_INDEX ? ir_without_conversions(address->children[1]) : NULL;
    const GpuProperty *property =
        index && index->kind != IR_INTEGER ? NULL : property_of_field(field->name, index ? index->number : 0);
    if (property) *value = value_of(path, property);
    return property;
}

void property_answer(Path *path, const IrNode *call, const Value *operands) {
    const Scalar attribute = operands[1].one;
    const GpuProperty *property =
        attribute.certainty == EXACT ? property_of_attribute(attribute.number) : NULL;
    if (property)
        machine_store(path->machine, call, operands[0], &IR_INT, value_uniform(value_of(path, property)));
}
