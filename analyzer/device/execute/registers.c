#include "analyzer/device/execute/registers.h"

#include "analyzer/device/execute/clusters.h"
#include "analyzer/device/execute/warps.h"

#include <string.h>

static bool lane_mask(Machine *machine, const char *relation, Value *value) {
    const bool has_own = strchr(relation, 'e');
    *value = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const uint32_t own = 1U << lane % WARP_LANES;
        value->lanes[lane] = scalar_exact((has_own ? own : 0) | (*relation == 'l' ? own - 1 : 0) |
                                          (*relation == 'g' ? ~(own | (own - 1)) : 0));
    }
    return true;
}

static bool register_on_axis(Execution *execution, const char *name, int axis, Value *value) {
    static const char *const BUILTINS[] = {[BUILTIN_THREAD_INDEX] = "tid",
                                           [BUILTIN_BLOCK_INDEX] = "ctaid",
                                           [BUILTIN_BLOCK_SIZE] = "ntid",
                                           [BUILTIN_GRID_SIZE] = "nctaid"};
    for (size_t i = 0; i < G_N_ELEMENTS(BUILTINS); i++) {
        if (!g_str_equal(name, BUILTINS[i])) continue;
        const IrNode builtin = {.kind = IR_BUILTIN, .type = &IR_UNSIGNED, .number = 3 * (int64_t)i + axis};
        *value = execution->machine->world->perform(execution->machine, &builtin, NULL);
        return true;
    }
    if (g_str_equal(name, "cluster_ctaid"))
        *value = cluster_rank(execution, axis);
    else if (g_str_equal(name, "cluster_nctaid"))
        *value = cluster_size(execution, axis);
    else if (g_str_equal(name, "clusterid"))
        *value = cluster_index(execution, axis);
    else
        return false;
    return true;
}

// Not %warpid or %smid, which say where the hardware happens to run a thread.
bool special_register(Execution *execution, const char *name, Value *value) {
    const size_t length = strlen(name);
    if (length > 2 && strchr("._", name[length - 2]) && strchr("xyz", name[length - 1])) {
        g_autofree char *stem = g_strndup(name, length - 2);
        return register_on_axis(execution, stem, name[length - 1] - 'x', value);
    }
    if (g_str_has_prefix(name, "lanemask_"))
        return lane_mask(execution->machine, name + strlen("lanemask_"), value);
    if (g_str_equal(name, "laneid"))
        *value = lane_numbers(execution->machine, 1, WARP_LANES);
    else if (g_str_equal(name, "dynamic_smem_size"))
        *value = execution_dynamic_bytes(execution);
    else if (g_str_equal(name, "cluster_ctarank"))
        *value = cluster_rank(execution, ALL_AXES);
    else if (g_str_equal(name, "cluster_nctarank"))
        *value = cluster_size(execution, ALL_AXES);
    else if (g_str_equal(name, "WARP_SZ"))
        *value = value_uniform(scalar_exact(WARP_LANES));
    else
        return false;
    return true;
}

Value elect_lanes(Machine *machine) {
    const Value elected = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane)
    elected.lanes[lane] =
        scalar_exact((uint32_t)__builtin_ctz(machine->active.warps[lane / WARP_LANES]) == lane % WARP_LANES);
    return elected;
}

static Register *find_register(Statement *statement, const PtxOperand *operand) {
    for (Register *held = statement->registers; held < statement->registers + statement->register_count;
         held++)
        if (held->operand->kind == operand->kind &&
            (operand->name ? g_str_equal(held->operand->name, operand->name)
                           : held->operand->child == operand->child))
            return held;
    return NULL;
}

// An output that is read before it is written was declared with `+`.
static Value plain_value(Statement *statement, const PtxOperand *operand) {
    Machine *machine = statement->execution->machine;
    const IrAssembly *assembly = statement->node->assembly;
    if (operand->kind == PTX_OPERAND_NUMBER) return value_uniform(scalar_exact(0));
    const Register *held = find_register(statement, operand);
    if (held) return held->value;
    Value value;
    if (operand->kind == PTX_OPERAND_NAME)
        return special_register(statement->execution, operand->name + strspn(operand->name, "%"), &value)
                   ? value
                   : machine_opaque(machine);
    if (operand->child < assembly->input_count) return statement->operands[operand->child];
    const IrType *type = assembly->output_types[operand->child - assembly->input_count];
    return ir_is_aggregate(type)
               ? machine_opaque(machine)
               : machine_keep(machine, machine_load(machine, statement->node,
                                                    statement->operands[operand->child], type));
}

Value register_read(Statement *statement, const PtxOperand *operand) {
    Machine *machine = statement->execution->machine;
    if (!operand || operand->kind == PTX_OPERAND_OTHER) return machine_opaque(machine);
    const Value value = machine_offset(machine, plain_value(statement, operand), operand->number);
    return operand->is_negated
               ? machine_binary(machine, OP_EQUAL, &IR_BOOL, value, value_uniform(scalar_exact(0)))
               : value;
}

static Value unknown_in_all(const Statement *statement) {
    Machine *machine = statement->execution->machine;
    const LaneSet active = machine->active;
    machine_activate(machine, &statement->lanes);
    const Value unknown = machine_opaque(machine);
    machine_activate(machine, &active);
    return unknown;
}

void register_write(Statement *statement, const PtxOperand *operand, Value value) {
    Machine *machine = statement->execution->machine;
    if (!operand || operand->is_address ||
        (operand->kind != PTX_OPERAND_CHILD && operand->kind != PTX_OPERAND_NAME))
        return;
    Register *held = find_register(statement, operand);
    if (!held && statement->register_count == MAX_REGISTERS) return;
    if (!statement->is_sure) {
        value = unknown_in_all(statement);
    } else if (!lanes_within(&statement->lanes, &machine->active)) {
        const Value before = held ? held->value : unknown_in_all(statement);
        const Value mixed = machine_temporary(machine);
        for (uint32_t lane = 0; lane < machine->width; lane++)
            mixed.lanes[lane] = *value_at(lanes_have(&machine->active, lane) ? &value : &before, lane);
        value = mixed;
    }
    if (!held) held = &statement->registers[statement->register_count++];
    // An input may be the very variable that an output is stored to.
    *held = (Register){operand, machine_keep(machine, value)};
}

void register_clobber(Statement *statement, const PtxInstruction *instruction) {
    const PtxOperand *result = ptx_operand(instruction, 0);
    if (!result || result->is_address) return;
    for (Register *held = statement->registers; held < statement->registers + statement->register_count;
         held++)
        if (strstr(result->text, held->operand->name ? held->operand->name : "%"))
            held->value = unknown_in_all(statement);
    // Its old value must not be read in its place.
    if (result->kind == PTX_OPERAND_CHILD && statement->node->assembly->instruction_count > 1)
        register_write(statement, result, machine_opaque(statement->execution->machine));
}

// NULL unless it is an integer of 32 or 64 bits, or a predicate.
static const IrType *type_named(const char *name) {
    if (g_str_equal(name, "pred")) return &IR_BOOL;
    if (!*name || !strchr("bsu", *name)) return NULL;
    if (g_str_equal(name + 1, "32")) return *name == 's' ? &IR_INT : &IR_UNSIGNED;
    if (g_str_equal(name + 1, "64")) return *name == 's' ? &IR_LONG : &IR_SIZE;
    return NULL;
}

// The type that is `place` from the end of the mnemonic.
static const IrType *type_at(const PtxInstruction *instruction, guint place) {
    const guint count = g_strv_length((char **)instruction->modifiers);
    return place < count ? type_named(instruction->modifiers[count - 1 - place]) : NULL;
}

static Value read_as(Statement *statement, const PtxInstruction *instruction, uint32_t position,
                     const IrType *type) {
    Machine *machine = statement->execution->machine;
    const PtxOperand *operand = ptx_operand(instruction, position);
    const bool is_input = operand && operand->kind == PTX_OPERAND_CHILD &&
                          operand->child < statement->node->assembly->input_count;
    if (is_input && statement->node->children[operand->child]->type->kind == TYPE_REAL)
        return machine_opaque(machine);
    const Value value = register_read(statement, operand);
    return type == &IR_BOOL ? value : machine_unary(machine, OP_CONVERT, &IR_LONG, type, value);
}

static bool operator_named(const char *name, IrOperator *op) {
    static const struct {
        const char *name;
        IrOperator op;
    } OPERATORS[] = {
        {"add", OP_ADD},          {"sub", OP_SUBTRACT},  {"mul", OP_MULTIPLY},   {"mad", OP_MULTIPLY},
        {"div", OP_DIVIDE},       {"rem", OP_REMAINDER}, {"shl", OP_SHIFT_LEFT}, {"shr", OP_SHIFT_RIGHT},
        {"and", OP_AND},          {"or", OP_OR},         {"xor", OP_XOR},        {"min", OP_MINIMUM},
        {"max", OP_MAXIMUM},      {"lt", OP_LESS},       {"le", OP_LESS_EQUAL},  {"gt", OP_GREATER},
        {"ge", OP_GREATER_EQUAL}, {"eq", OP_EQUAL},      {"ne", OP_NOT_EQUAL}};
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++) {
        *op = OPERATORS[i].op;
        if (g_str_equal(name, OPERATORS[i].name)) return true;
    }
    return false;
}

// As `b + (a - b) * p`, which is exact where the predicate is, and keeps its sizes.
static Value select_value(Statement *statement, const PtxInstruction *instruction, const IrType *type) {
    Machine *machine = statement->execution->machine;
    const Value choices[] = {read_as(statement, instruction, 2, type),
                             read_as(statement, instruction, 1, type)};
    const Value predicate = read_as(statement, instruction, 3, &IR_BOOL);
    const Value result = machine_opaque(machine);
    FOR_EACH_LANE(machine, lane)
    if (value_at(&predicate, lane)->certainty == UNKNOWN || value_at(&choices[0], lane)->region ||
        value_at(&choices[1], lane)->region)
        return result;
    const Value step = machine_binary(machine, OP_SUBTRACT, &IR_LONG, choices[1], choices[0]);
    return machine_binary(machine, OP_ADD, &IR_LONG, choices[0],
                          machine_binary(machine, OP_MULTIPLY, &IR_LONG, step, predicate));
}

static bool compute_binary(Statement *statement, const PtxInstruction *instruction, const IrType *type,
                           Value *result) {
    Machine *machine = statement->execution->machine;
    const bool compares = g_str_equal(instruction->opcode, "setp");
    const bool adds = g_str_equal(instruction->opcode, "mad");
    IrOperator op = OP_ADD;
    if (!operator_named(compares ? instruction->modifiers[0] : instruction->opcode, &op) ||
        instruction->operand_count != 3U + adds || ptx_has_modifier(instruction, "hi") ||
        ptx_has_modifier(instruction, "sat") || ptx_has_modifier(instruction, "relu"))
        return false;
    const IrType *wide = type == &IR_BOOL ? &IR_INT : type;
    if (ptx_has_modifier(instruction, "wide")) wide = type->is_signed ? &IR_LONG : &IR_SIZE;
    *result = machine_binary(machine, op, wide, read_as(statement, instruction, 1, type),
                             read_as(statement, instruction, 2, type));
    if (adds)
        *result = machine_binary(machine, OP_ADD, wide, *result, read_as(statement, instruction, 3, wide));
    return true;
}

static bool compute(Statement *statement, const PtxInstruction *instruction, Value *result) {
    Machine *machine = statement->execution->machine;
    const char *opcode = instruction->opcode;
    const IrType *type = type_at(instruction, 0);
    if (!type || instruction->operand_count < 2 || instruction->operands[0].kind == PTX_OPERAND_OTHER ||
        instruction->operands[0].partner)
        return false;
    if (g_str_equal(opcode, "mov") || g_str_equal(opcode, "cvta"))
        *result = read_as(statement, instruction, 1, type);
    else if (g_str_equal(opcode, "cvt") && type_at(instruction, 1) && !instruction->modifiers[2])
        *result = machine_unary(machine, OP_CONVERT, type, type_at(instruction, 1),
                                read_as(statement, instruction, 1, type));
    else if (g_str_equal(opcode, "not") && type == &IR_BOOL)
        *result = machine_binary(machine, OP_EQUAL, type, read_as(statement, instruction, 1, type),
                                 value_uniform(scalar_exact(0)));
    else if (g_str_equal(opcode, "selp"))
        *result = select_value(statement, instruction, type);
    else if (g_str_equal(opcode, "mapa"))
        *result = map_to_rank(statement->execution, read_as(statement, instruction, 1, type),
                              read_as(statement, instruction, 2, &IR_UNSIGNED));
    else
        return compute_binary(statement, instruction, type, result);
    return true;
}

void register_compute(Statement *statement, const PtxInstruction *instruction) {
    Value result;
    if (compute(statement, instruction, &result))
        register_write(statement, &instruction->operands[0], result);
    else
        register_clobber(statement, instruction);
}

void registers_store_outputs(Statement *statement) {
    Machine *machine = statement->execution->machine;
    const IrNode *node = statement->node;
    for (uint32_t i = node->assembly->input_count; i < node->count && machine->count; i++) {
        const IrType *type = node->assembly->output_types[i - node->assembly->input_count];
        const Register *held = find_register(statement, &(PtxOperand){.kind = PTX_OPERAND_CHILD, .child = i});
        const bool is_followed = held && (type->kind == TYPE_INTEGER || type->kind == TYPE_POINTER);
        machine_store(machine, node, statement->operands[i], type,
                      is_followed ? machine_unary(machine, OP_CONVERT, &IR_LONG, type, held->value)
                                  : machine_opaque(machine));
    }
}
