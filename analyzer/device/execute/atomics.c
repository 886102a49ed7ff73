#include "analyzer/device/execute/atomics.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/heap.h"
#include "analyzer/device/execute/unseen.h"

#include <string.h>

// The values of std::memory_order, and of __NV_ATOMIC_RELAXED and its kin.
enum { RELAXED, CONSUME, ACQUIRE, RELEASE, ACQUIRE_RELEASE, SEQUENTIAL };

// For a function's own name in lower case, or a modifier in PTX. The first row that matches counts.
static AtomicOperation operation_named(const char *name) {
    static const struct {
        const char *pattern;
        AtomicOperation operation;
    } ROWS[] = {{"operator *", ATOMIC_LOAD},  {"operator=", ATOMIC_STORE}, {"operator+*", ATOMIC_COUNT},
                {"operator-*", ATOMIC_COUNT}, {"operator?=", ATOMIC_BITS}, {"*compare*", ATOMIC_COMPARE},
                {"*cas*", ATOMIC_COMPARE},    {"*exch*", ATOMIC_EXCHANGE}, {"*and_set*", ATOMIC_EXCHANGE},
                {"*store*", ATOMIC_STORE},    {"*clear*", ATOMIC_STORE},   {"*load*", ATOMIC_LOAD},
                {"*test*", ATOMIC_LOAD},      {"*wait*", ATOMIC_LOAD},     {"*add*", ATOMIC_COUNT},
                {"*sub*", ATOMIC_COUNT},      {"*inc*", ATOMIC_COUNT},     {"*dec*", ATOMIC_COUNT},
                {"*or*", ATOMIC_BITS},        {"*and*", ATOMIC_BITS},      {"*min*", ATOMIC_EXTREME},
                {"*max*", ATOMIC_EXTREME}};
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++)
        if (g_pattern_match_simple(ROWS[i].pattern, name)) return ROWS[i].operation;
    return ATOMIC_NONE;
}

// `atomicAdd(flag, 0)` and `atomicOr(flag, 0)` are ways to read.
static void note_operand(const Machine *machine, Atomic *atomic, const char *name, Value value) {
    const Scalar operand = machine_first(machine, value);
    atomic->operand = operand.fingerprint;
    atomic->operand_is_data = operand.marks & MARK_DATA;
    static const char *const NEUTRAL[] = {"add", "sub", "or", "max", "+=", "-=", "|="};
    name += g_str_has_prefix(name, "operator") ? strlen("operator") : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(NEUTRAL) && atomic->operation >= ATOMIC_BITS; i++)
        if (!value.lanes && scalar_is(operand, 0) && strstr(name, NEUTRAL[i]))
            atomic->operation = ATOMIC_PEEK;
}

static void note_order(Atomic *atomic, int64_t order) {
    atomic->names_order = true;
    atomic->acquires = order != RELAXED && order != RELEASE;
    atomic->releases = order >= RELEASE;
}

static ThreadScope scope_in(const char *name, ThreadScope otherwise) {
    if (strstr(name, "scope_thread")) return THREAD_SCOPE_THREAD;
    if (strstr(name, "scope_block") || g_str_has_suffix(name, "_block")) return THREAD_SCOPE_BLOCK;
    if (strstr(name, "scope_cluster") || g_str_has_suffix(name, "_cluster")) return THREAD_SCOPE_CLUSTER;
    if (strstr(name, "scope_device")) return THREAD_SCOPE_DEVICE;
    return g_str_has_suffix(name, "_system") ? THREAD_SCOPE_SYSTEM : otherwise;
}

static ThreadScope scope_numbered(Scalar number, bool is_builtin) {
    static const ThreadScope OF_LIBRARY[] = {THREAD_SCOPE_SYSTEM, THREAD_SCOPE_DEVICE, THREAD_SCOPE_BLOCK};
    if (number.certainty != EXACT || number.number < 0) return THREAD_SCOPE_SYSTEM;
    if (is_builtin) return (ThreadScope)(THREAD_SCOPE_THREAD + MIN(number.number, 4));
    return number.number < (int64_t)G_N_ELEMENTS(OF_LIBRARY) ? OF_LIBRARY[number.number]
                                                             : THREAD_SCOPE_THREAD;
}

// The first order is that of success. Only the compiler's builtins and the fences take a scope.
static void read_arguments(const Machine *machine, const IrNode *node, const Value *operands,
                           Atomic *atomic) {
    const bool is_builtin = g_str_has_prefix(node->function->name, "__nv_");
    const uint32_t order_count = atomic->operation == ATOMIC_COMPARE ? 2 : 1;
    note_order(atomic, SEQUENTIAL);
    for (uint32_t i = 0, orders = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        const Scalar value = machine_first(machine, operands[i]);
        if (!type->is_enum) continue;
        if (is_builtin ? orders == order_count : strstr(type->name, "thread_scope") != NULL)
            atomic->scope = scope_numbered(value, is_builtin);
        else if ((is_builtin || strstr(type->name, "memory_order")) && !orders++ && value.certainty == EXACT)
            note_order(atomic, value.number);
    }
}

// An atomic's operands after its address end with the value that it leaves.
static Value hand_over_block(Execution *execution, const IrNode *node, const Value *operands, Value address,
                             Value result) {
    for (uint32_t i = 1; i < node->count; i++) publish_block(execution, address, operands[i]);
    return node->type->size == IR_ADDRESS.size ? published_block(execution, address, result) : result;
}

static bool is_reference(const IrType *type) {
    return type && strstr(type->name, "atomic_ref");
}

// An atomic_ref holds the address of the real object. Making an atomic is a plain store.
static void construct(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    if (node->count != 2) return;
    const IrType *given = node->children[1]->type;
    if (is_reference(node->function->owner))
        machine_store(machine, node, operands[0], &IR_ADDRESS,
                      is_reference(given->element)
                          ? machine_keep(machine, machine_load(machine, node, operands[1], &IR_ADDRESS))
                          : operands[1]);
    else if (!ir_is_aggregate(given))
        machine_store(machine, node, operands[0], given, operands[1]);
}

// What an object of the library's holds shows in the types of its functions. NULL if it is no scalar.
static const IrType *held_type(const IrNode *node, AtomicOperation operation) {
    const IrType *pointed = node->children[0]->type->element;
    if (!node->function->owner && pointed && pointed->size && !ir_is_aggregate(pointed)) return pointed;
    if (strstr(node->function->name, "atomic_flag")) return &IR_INT;
    if (ir_is_aggregate(node->function->result)) return NULL;
    if (operation != ATOMIC_COMPARE && node->type->kind != TYPE_VOID) return node->type;
    const uint32_t position = operation == ATOMIC_COMPARE ? 2 : 1;
    const IrType *type = position < node->count ? node->children[position]->type : NULL;
    return type && type->element && ir_is_aggregate(type->element) && !strchr(type->name, '*') ? NULL : type;
}

static bool library_atomic(Execution *execution, const IrNode *node, const Value *operands, const char *name,
                           Value *result) {
    Machine *machine = execution->machine;
    const IrType *owner = node->function->owner;
    const IrType *object = owner ? owner : node->children[0]->type->element;
    Atomic atomic = {.operation = operation_named(name),
                     .scope = object ? scope_in(object->name, THREAD_SCOPE_SYSTEM) : THREAD_SCOPE_SYSTEM,
                     .is_looked_at = !node->is_discarded && node->type->kind != TYPE_VOID,
                     .blocks = strstr(name, "wait")};
    const IrType *type = held_type(node, atomic.operation);
    if (!atomic.operation || !type) return false;
    read_arguments(machine, node, operands, &atomic);
    if (node->count > 1 && atomic.operation != ATOMIC_LOAD)
        note_operand(machine, &atomic, name,
                     operands[1 + (atomic.operation == ATOMIC_COMPARE && node->count > 2)]);
    const Value address = is_reference(owner)
                              ? machine_keep(machine, machine_load(machine, node, operands[0], &IR_ADDRESS))
                              : operands[0];
    // The expected value, and the results of some builtins, are passed by address.
    for (uint32_t i = 1; i < node->count; i++)
        if (node->children[i]->type->kind == TYPE_POINTER && type->kind != TYPE_POINTER)
            atomic.is_looked_at |=
                !escape_pointer(execution, operands[i], UNSEEN_CODE) && atomic.operation != ATOMIC_STORE;
        else if (i == 1 && atomic.operation == ATOMIC_COMPARE)
            escape_pointer(execution, operands[i], UNSEEN_CODE);
    *result = hand_over_block(execution, node, operands, address,
                              execute_atomic(execution, node, address, type, atomic));
    return true;
}

static bool intrinsic_atomic(Execution *execution, const IrNode *node, const Value *operands,
                             const char *name, Value *result) {
    Machine *machine = execution->machine;
    const IrType *pointer = node->children[0]->type;
    if (pointer->kind != TYPE_POINTER) return false;
    const Region *first = memory_region(machine->memory, machine_first(machine, operands[0]).region);
    for (uint32_t i = 1; i < node->count && (!first || first->space != SPACE_SHARED); i++)
        machine_use(machine, node, operands[i], USE_AS_RESULT);
    const AtomicOperation operation = operation_named(name);
    Atomic atomic = {.operation = operation ? operation : ATOMIC_EXTREME,
                     .scope = scope_in(name, THREAD_SCOPE_DEVICE),
                     .is_looked_at = !node->is_discarded};
    if (node->count > 1) note_operand(machine, &atomic, name, operands[node->count - 1]);
    if (operation == ATOMIC_COMPARE && node->count == 3 && !operands[1].lanes && !operands[2].lanes &&
        scalar_same(&operands[1].one, &operands[2].one))
        atomic.operation = ATOMIC_PEEK;
    *result = hand_over_block(execution, node, operands, operands[0],
                              execute_atomic(execution, node, operands[0], pointer->element, atomic));
    return true;
}

static void fence(Execution *execution, const IrNode *node, const Value *operands, const char *name) {
    Atomic order = {.scope = scope_in(name, node->count ? THREAD_SCOPE_SYSTEM : THREAD_SCOPE_DEVICE)};
    read_arguments(execution->machine, node, operands, &order);
    if (!strstr(name, "signal_fence"))
        pass_fence(
            execution, node,
            (FenceEvent){.acquires = order.acquires, .releases = order.releases, .scope = order.scope});
}

bool execute_atomic_call(Execution *execution, const IrNode *node, const Value *operands, Value *result) {
    const IrFunction *function = node->function;
    const char *last = strstr(function->name, "::operator");
    if (!last) last = g_strrstr(function->name, "::");
    g_autofree char *name = g_ascii_strdown(last ? last + strlen("::") : function->name, -1);
    *result = (Value){0};
    if (function->is_constructor)
        construct(execution, node, operands);
    else if (strstr(name, "fence"))
        fence(execution, node, operands, name);
    else if (!node->count)
        return false;
    else if (function->model->effect == CALL_ATOMIC)
        return intrinsic_atomic(execution, node, operands, name, result);
    else if (!strstr(name, "notify") && *name != '~')
        return library_atomic(execution, node, operands, name, result);
    return true;
}

// A load that goes past the first cache serves to poll, as a volatile one does.
bool ptx_is_signal(const PtxInstruction *instruction) {
    return instruction->effect == PTX_ATOMIC || instruction->is_ordered ||
           (instruction->effect == PTX_LOAD &&
            (ptx_has_modifier(instruction, "cg") || ptx_has_modifier(instruction, "cv")));
}

static Atomic order_of(const PtxInstruction *instruction) {
    const PtxOrder order = instruction->order;
    return (Atomic){.scope = order <= PTX_ORDER_VOLATILE
                                 ? THREAD_SCOPE_SYSTEM
                                 : (ThreadScope)(THREAD_SCOPE_BLOCK + (int)instruction->scope),
                    .acquires = order == PTX_ORDER_ACQUIRE || order >= PTX_ORDER_ACQ_REL,
                    .releases = order >= PTX_ORDER_RELEASE,
                    .names_order = instruction->is_ordered && order > PTX_ORDER_VOLATILE};
}

// What is not atomic is an access to a volatile integer of that size.
static const IrType *type_of_size(Arena *arena, const PtxInstruction *instruction, bool is_atomic) {
    IrType type = instruction->bytes == IR_SIZE.size ? IR_SIZE : IR_UNSIGNED;
    if (instruction->bytes) type.size = instruction->bytes;
    type.is_volatile = !is_atomic;
    return arena_copy(arena, &type, sizeof type);
}

Value execute_ptx_signal(Execution *execution, const IrNode *node, const PtxInstruction *instruction,
                         Value address, const Value *value) {
    Machine *machine = execution->machine;
    const bool is_atomic = instruction->effect == PTX_ATOMIC || instruction->order > PTX_ORDER_VOLATILE;
    const IrType *type = type_of_size(execution->trial.arena, instruction, is_atomic);
    if (!is_atomic && instruction->effect == PTX_LOAD) return execute_load(machine, node, address, type);
    if (!is_atomic) {
        execute_store(machine, node, address, type, value ? *value : machine_opaque(machine));
        return (Value){0};
    }
    Atomic atomic = order_of(instruction);
    atomic.is_looked_at = instruction->effect == PTX_LOAD || g_str_equal(instruction->opcode, "atom");
    if (instruction->effect != PTX_ATOMIC)
        atomic.operation = instruction->effect == PTX_LOAD ? ATOMIC_LOAD : ATOMIC_STORE;
    for (const char *const *modifier = instruction->modifiers; *modifier && !atomic.operation; modifier++) {
        atomic.operation = operation_named(*modifier);
        if (atomic.operation && value) note_operand(machine, &atomic, *modifier, *value);
    }
    if (!atomic.operation) atomic.operation = ATOMIC_EXTREME;
    return execute_atomic(execution, node, address, type, atomic);
}

// A fence between proxies orders one thread's own accesses.
void execute_ptx_fence(Execution *execution, const IrNode *node, const PtxInstruction *instruction) {
    const Atomic order = order_of(instruction);
    if (!ptx_has_modifier(instruction, "proxy"))
        pass_fence(
            execution, node,
            (FenceEvent){.acquires = order.acquires, .releases = order.releases, .scope = order.scope});
}
