#include "analyzer/device/execute/curand.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/unseen.h"

#include <string.h>

static const struct {
    const char *prefix;
    bool seeds;
} FUNCTIONS[] = {{"curand_init", true}, {"curand", false}, {"skipahead", false}};

// Threads that give the same numbers make the same state.
static Value state_from(Machine *machine, const IrNode *node, const Value *operands, Value old) {
    const Value state = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        uint64_t fingerprint = hash_mix(value_at(&old, lane)->fingerprint, 0);
        unsigned marks = MARK_DATA | (value_at(&old, lane)->marks & MARK_OPAQUE);
        for (uint32_t i = 0; i < node->count; i++)
            if (node->children[i]->type->kind != TYPE_POINTER)
                fingerprint = hash_mix(fingerprint, value_at(&operands[i], lane)->fingerprint);
        scalar_make_unknown(&state.lanes[lane], fingerprint, marks);
    }
    return state;
}

// A draw's first word stands for all that it changes.
static void change_state(Machine *machine, const IrNode *node, const Value *operands, uint32_t position,
                         bool seeds) {
    const Value address = operands[position];
    const int64_t bytes = node->children[position]->type->element->size;
    const Value old = seeds ? (Value){0} : machine_load(machine, node, address, &IR_UNSIGNED);
    const Value state = state_from(machine, node, operands, old);
    for (int64_t offset = 0; offset < (seeds ? bytes : 1); offset += IR_UNSIGNED.size) {
        const guint mark = machine->scratch_used;
        machine_store(machine, node, machine_offset(machine, address, offset), &IR_UNSIGNED, state);
        machine->scratch_used = mark;
    }
}

bool execute_curand_call(Execution *execution, const IrNode *node, const Value *operands, Value *result) {
    Machine *machine = execution->machine;
    size_t row = 0;
    while (row < G_N_ELEMENTS(FUNCTIONS) && !g_str_has_prefix(node->function->name, FUNCTIONS[row].prefix))
        row++;
    if (row == G_N_ELEMENTS(FUNCTIONS)) return false;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        if (type->kind != TYPE_POINTER) continue;
        const Region *region = memory_region(machine->memory, machine_first(machine, operands[i]).region);
        const bool is_state = g_str_has_prefix(type->element->name, "curandState");
        // A block shares one state of the Mersenne Twister, whose draws have their own barriers.
        const bool is_blockwide = is_state && strstr(type->element->name, "Mtgp32");
        if (is_blockwide) pass_barrier(execution, node, BARRIER_IMPLIED);
        if (is_state && !is_blockwide && !(region && region->owner))
            change_state(machine, node, operands, i, FUNCTIONS[row].seeds);
        else
            escape_pointer(execution, operands[i], type->element->is_const ? UNSEEN_READ : UNSEEN_CODE);
    }
    *result = machine_opaque(machine);
    return true;
}
