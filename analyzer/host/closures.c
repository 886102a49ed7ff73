// What std::function, std::bind and std::thread hold: something to call, and its first arguments. The
// lowering makes one with CALL_BIND, whose operands are a function or another closure and then, for each
// argument, how it is kept and its address. It is called by an IR_INDIRECT, with the address of each
// argument.
#include "analyzer/host/path.h"

#include "analyzer/ir/query.h"

typedef struct {
    Scalar address;
    const IrType *type;
    int64_t placeholder; // From 1; 0 for none.
} Passed;

struct Closure {
    Scalar callee;
    GArray *bound;       // Of Passed.
    bool drops_the_rest; // As std::bind does with arguments that no placeholder asks for.
};

void closure_free(Closure *closure) {
    g_array_unref(closure->bound);
    g_free(closure);
}

static const Closure *closure_at(const Path *path, Scalar pointer) {
    const Region *region = path_region(path, pointer);
    return region && region->usage ? region->usage->closure : NULL;
}

static Passed passed_at(const IrNode *node, const Value *operands, uint32_t position) {
    const IrType *type = node->children[position]->type;
    return (Passed){operands[position].one, type->kind == TYPE_POINTER ? type->element : &IR_VOID, 0};
}

static Scalar new_object(Path *path, const IrType *type) {
    return scalar_pointer(memory_allocate(path->memory, SPACE_PAGEABLE, scalar_exact(type->size))->id);
}

Scalar path_bind(Path *path, const IrNode *node, const Value *operands) {
    Region *region = memory_allocate(path->memory, SPACE_PAGEABLE, size_unknown());
    Closure *closure = path_usage(path, region)->closure = g_new(Closure, 1);
    *closure =
        (Closure){operands[0].one, g_array_new(false, false, sizeof(Passed)), operands[1].one.number != 0};
    // The cells let whatever gets hold of the closure reach all that it holds.
    region_set(path->memory, region, 0, &IR_ADDRESS, closure->callee);
    for (uint32_t i = 2; i + 1 < node->count; i += 2) {
        const int64_t how = operands[i].one.number;
        Passed passed = passed_at(node, operands, i + 1);
        passed.placeholder = MAX(how, 0);
        if (how == BIND_COPY || how == BIND_UNKNOWN) passed.address = new_object(path, passed.type);
        if (how == BIND_COPY)
            machine_copy(path->machine, node, value_uniform(passed.address), operands[i + 1], passed.type);
        if (how == BIND_UNKNOWN) path_escape(path, node->children[i + 1], operands[i + 1].one, false);
        g_array_append_val(closure->bound, passed);
        region_set(path->memory, region, i * IR_ADDRESS.size, &IR_ADDRESS, passed.address);
    }
    return scalar_pointer(region->id);
}

IrFunction *closure_function(const Path *path, Scalar closure) {
    while (closure_at(path, closure)) closure = closure_at(path, closure)->callee;
    const Region *code = path_region(path, closure);
    return code ? code->function : NULL;
}

// Replaces the arguments given to a closure with those that its callee gets.
static bool apply_bound(const Closure *closure, GArray *arguments) {
    const guint given = arguments->len;
    for (guint i = 0; i < closure->bound->len; i++) {
        Passed passed = g_array_index(closure->bound, Passed, i);
        if (passed.placeholder > given) return false;
        if (passed.placeholder) passed = g_array_index(arguments, Passed, passed.placeholder - 1);
        g_array_append_val(arguments, passed);
    }
    for (guint i = 0; !closure->drops_the_rest && i < given; i++) {
        const Passed passed = g_array_index(arguments, Passed, i);
        g_array_append_val(arguments, passed);
    }
    if (given) g_array_remove_range(arguments, 0, given);
    return true;
}

// False if it takes a conversion that only a constructor or an operator can make.
static bool convert(Path *path, const IrNode *node, Passed passed, const IrVariable *parameter,
                    Value *value) {
    Machine *machine = path->machine;
    const Value address = value_uniform(passed.address);
    const bool is_object = g_strcmp0(parameter->name, "this") == 0;
    const IrType *wanted = parameter->is_reference || is_object ? parameter->type->element : parameter->type;
    // A method may be called through a pointer, and a parameter written as an array is one.
    if (wanted != parameter->type && wanted->kind != TYPE_POINTER && !parameter->object &&
        (passed.type->kind == TYPE_POINTER || (is_object && passed.type->library == LIBRARY_SMART_POINTER))) {
        *value = machine_load(machine, node, address, &IR_ADDRESS);
        return g_str_equal(passed.type->element->name, wanted->name);
    }
    *value = address;
    if (parameter->object) {
        *value = value_uniform(new_object(path, wanted));
        machine_copy(machine, node, *value, address, passed.type);
    }
    if (ir_is_aggregate(wanted) || ir_is_aggregate(passed.type))
        return g_str_equal(wanted->name, passed.type->name);
    if (parameter->is_reference)
        return wanted->kind == passed.type->kind && wanted->size == passed.type->size;
    *value = machine_load(machine, node, address, passed.type);
    *value = wanted->kind == TYPE_BOOL
                 ? machine_binary(machine, OP_NOT_EQUAL, passed.type, *value, value_uniform(scalar_exact(0)))
                 : machine_unary(machine, OP_CONVERT, passed.type, wanted, *value);
    return true;
}

// `into` is where the caller wants a result that is a struct; it has no region otherwise.
static bool call_with(Path *path, const IrNode *node, Scalar callee, GArray *arguments, Scalar into,
                      Scalar *result) {
    Machine *machine = path->machine;
    IrFunction *function = closure_function(path, callee);
    if (!machine_can_enter(machine, function)) return false;
    for (const Closure *closure = closure_at(path, callee); closure;
         closure = closure_at(path, closure->callee))
        if (!apply_bound(closure, arguments)) return false;
    const bool fills_result = ir_is_aggregate(function->result);
    // A lambda that has become a pointer has no object.
    if (ir_is_lambda(function->owner) && arguments->len + fills_result + 1 == function->parameter_count)
        g_array_prepend_vals(arguments, &(Passed){new_object(path, function->owner), function->owner, 0}, 1);
    if (arguments->len + fills_result != function->parameter_count) return false;
    g_autofree Value *values = g_new(Value, arguments->len + 1);
    for (guint i = 0; i < arguments->len; i++)
        if (!convert(path, node, g_array_index(arguments, Passed, i), function->parameters[i], &values[i]))
            return false;
    if (fills_result)
        values[arguments->len] = value_uniform(into.region ? into : new_object(path, function->result));
    *result = machine_call(machine, node, function, values, function->parameter_count).one;
    return true;
}

bool closure_call(Path *path, const IrNode *node, Scalar closure, Scalar *result) {
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(Passed));
    return call_with(path, node, closure, arguments, scalar_exact(0), result);
}

// The operand after the closure is the address for the result, or 0.
bool path_invoke(Path *path, const IrNode *node, const Value *operands, Scalar *result) {
    if (node->count < 2 || !closure_at(path, operands[0].one)) return false;
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(Passed));
    for (uint32_t i = 2; i < node->count; i++) {
        const Passed passed = passed_at(node, operands, i);
        g_array_append_val(arguments, passed);
    }
    const IrFunction *function = closure_function(path, operands[0].one);
    if (!function ||
        (node->type->kind != TYPE_VOID && (ir_is_aggregate(function->result) || !function->result->size)) ||
        !call_with(path, node, operands[0].one, arguments, operands[1].one, result))
        return false;
    if (node->type->kind != TYPE_VOID)
        *result =
            machine_unary(path->machine, OP_CONVERT, function->result, node->type, value_uniform(*result))
                .one;
    return true;
}
