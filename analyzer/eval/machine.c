// The evaluator's state: active lanes, temporaries and the call stack.
#include "analyzer/eval/machine.h"

#include <string.h>

Machine *machine_new(const World *world, void *context, IrProgram *program, Memory *memory, Reach *reach,
                     uint32_t width) {
    Machine *machine = g_new(Machine, 1);
    *machine = (Machine){
        .world = world,
        .context = context,
        .program = program,
        .memory = memory,
        .reach = reach,
        .width = width,
        .tallies = g_array_new(false, true, sizeof(int64_t)),
        .suspicions = g_array_new(false, false, sizeof(Suspicion)),
        .products = g_array_new(false, false, sizeof(Product)),
        .scratch = g_ptr_array_new_with_free_func(g_free),
        .created_at = ++memory->clock,
        .assigned = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .code = g_hash_table_new(NULL, NULL),
    };
    LaneSet all = {0};
    for (uint32_t lane = 0; lane < width; lane++) lanes_add(&all, lane);
    machine_activate(machine, &all);
    return machine;
}

void machine_free(Machine *machine) {
    g_array_unref(machine->tallies);
    g_array_unref(machine->suspicions);
    g_array_unref(machine->products);
    g_ptr_array_unref(machine->scratch);
    g_clear_pointer(&machine->journal, g_array_unref);
    g_hash_table_unref(machine->assigned);
    g_hash_table_unref(machine->code);
    g_free(machine);
}

void machine_activate(Machine *machine, const LaneSet *lanes) {
    if (machine->ending || memcmp(lanes, &machine->active, sizeof *lanes) == 0) return;
    machine->active = *lanes;
    if (machine->has_exits) lanes_remove(&machine->active, &machine->exited);
    machine->count = 0;
    for (uint32_t warp = 0; warp * WARP_LANES < machine->width; warp++)
        for (uint32_t bits = machine->active.warps[warp]; bits; bits &= bits - 1)
            machine->ids[machine->count++] = (uint16_t)(warp * WARP_LANES + (uint32_t)__builtin_ctz(bits));
    machine->steps += machine->count / 8;
}

void machine_stop(Machine *machine, ReachFlag ending) {
    machine_activate(machine, &(LaneSet){0});
    if (!machine->ending) machine->ending = ending;
}

void machine_exit(Machine *machine) {
    lanes_unite(&machine->exited, &machine->active);
    machine->has_exits = true;
    machine_activate(machine, &(LaneSet){0});
}

Value machine_temporary(Machine *machine) {
    if (machine->scratch_used == machine->scratch->len)
        g_ptr_array_add(machine->scratch, g_new0(Scalar, machine->width));
    machine->steps += machine->count;
    return (Value){.lanes = machine->scratch->pdata[machine->scratch_used++]};
}

Value machine_keep(Machine *machine, Value value) {
    if (!value.lanes) return value;
    const Value copy = machine_temporary(machine);
    memcpy(copy.lanes, value.lanes, machine->width * sizeof(Scalar));
    return copy;
}

Value machine_opaque(Machine *machine) {
    const uint64_t salt = ++machine->memory->clock;
    if (machine->count <= 1) return value_uniform(scalar_unknown(hash_mix(salt, 0), MARK_OPAQUE));
    const Value value = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) scalar_make_unknown(&value.lanes[lane], hash_mix(salt, lane), MARK_OPAQUE);
    return value;
}

Place machine_place(const Machine *machine, const IrNode *node) {
    Place place = {.node = node};
    size_t count = 0;
    for (const Frame *frame = machine->frame; frame && count < MAX_CALLERS; frame = frame->caller)
        if (frame->call && frame->call->range.file) place.callers[count++] = frame->call;
    return place;
}

const Enclosing *machine_loop(const Machine *machine) {
    for (const Frame *frame = machine->frame; frame; frame = frame->caller)
        for (const Enclosing *enclosing = frame->enclosing; enclosing; enclosing = enclosing->outer)
            if (enclosing->round) return enclosing;
    return NULL;
}

int64_t machine_round(const Machine *machine) {
    const Enclosing *loop = machine_loop(machine);
    return loop ? loop->round : 0;
}

bool machine_is_uniform(const Machine *machine, const Value *value) {
    if (!value->lanes) return true;
    FOR_EACH_LANE(machine, lane)
    if (!scalar_same(&value->lanes[lane], &value->lanes[machine->ids[0]])) return false;
    return true;
}
