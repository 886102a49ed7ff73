// Barriers in every spelling: __syncthreads, cooperative groups and inline PTX.
#include "analyzer/device/run.h"

#include <string.h>

// The lanes that are neither here nor gone by a `return`.
static LaneSet absent_lanes(const Run *run, bool counts_helpers) {
    LaneSet absent = run->threads;
    const LaneSet departed = run_departed(run, counts_helpers);
    lanes_remove(&absent, &run->machine->active);
    lanes_remove(&absent, &departed);
    return absent;
}

static Hazard describe_divergence(const Run *run, const IrNode *node, const LaneSet *absent) {
    const Machine *machine = run->machine;
    const bool is_split = lanes_any(absent);
    Hazard hazard = {.kind = HAZARD_BARRIER,
                     .launch = run->fact,
                     .place = machine_place(machine, node),
                     .sizes = machine->doubt.parting_sizes};
    hazard.barrier = (BarrierHazard){
        is_split ? machine->doubt.parted_at : machine->doubt.data_branch, is_split ? machine->count : 0, {0}};
    if (is_split) run_thread_index(run, lanes_first(absent), hazard.barrier.absent_thread);
    hazard.first = run_access(run, &(Event){.place = hazard.place, .block = run->block_number},
                              machine->ids[0], (Amount){0});
    return hazard;
}

void run_barrier(Run *run, const IrNode *node) {
    const Machine *machine = run->machine;
    const LaneSet absent = absent_lanes(run, true);
    const LaneSet skipping = absent_lanes(run, false);
    note_lanes_working(run);
    // Lanes that returned from a helper have left the barrier in it behind, unless they now exit.
    LaneSet returning = run->skipping;
    lanes_remove(&returning, &machine->active);
    const bool has_come_back = !lanes_within(&run->skipping, &returning);
    if (has_come_back && !run->is_unordered) run_report(run, &run->skipped_barrier);
    if ((lanes_any(&absent) || machine->doubt.data_branch) && !run->is_unordered) {
        const Hazard hazard = describe_divergence(run, node, &absent);
        run_report(run, &hazard);
    } else if (lanes_any(&skipping) && !lanes_any(&run->skipping)) {
        run->skipping = skipping;
        run->skipped_barrier = describe_divergence(run, node, &skipping);
    }
    end_epoch(run);
    run->is_unordered |= lanes_any(&absent) || has_come_back;
}

// Threads that take different branches are run one branch after the other. If they meet at a barrier
// there, that order is no longer one that could happen.
void run_possible_barrier(Run *run) {
    const LaneSet absent = absent_lanes(run, true);
    end_epoch(run);
    run->is_unordered |= lanes_any(&absent);
}

void run_warp_sync(Run *run) {
    FOR_EACH_LANE(run->machine, lane) run->warp_synced_at[lane] = run->events->len;
    run->warp_clock = run->host->memory->clock;
    run->machine->synchronisations++;
}

static Value lane_numbers(Machine *machine, uint32_t divisor, uint32_t modulus) {
    const Value value = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) value.lanes[lane] = scalar_exact(lane / divisor % modulus);
    return value;
}

static Value product_of(Machine *machine, const Scalar extents[3]) {
    const Value area =
        machine_binary(machine, OP_MULTIPLY, &IR_SIZE, value_uniform(extents[0]), value_uniform(extents[1]));
    return machine_binary(machine, OP_MULTIPLY, &IR_SIZE, area, value_uniform(extents[2]));
}

static Value rank_in_grid(Run *run) {
    Machine *machine = run->machine;
    Value rank = value_uniform(scalar_exact(0));
    for (int axis = 2; axis >= 0; axis--)
        rank = machine_binary(
            machine, OP_ADD, &IR_SIZE,
            machine_binary(machine, OP_MULTIPLY, &IR_SIZE, rank, value_uniform(run->grid[axis])),
            value_uniform(run->block_index[run->block_number][axis]));
    return machine_binary(
        machine, OP_ADD, &IR_SIZE,
        machine_binary(machine, OP_MULTIPLY, &IR_SIZE, rank, product_of(machine, run->block)),
        lane_numbers(machine, 1, machine->width));
}

static void synchronise_group(Run *run, const IrNode *node, Scalar group) {
    if (scalar_is(group, GROUP_IS_BLOCK))
        run_barrier(run, node);
    else if (group.certainty == EXACT && group.number > 0 && group.number <= WARP_LANES)
        run_warp_sync(run);
    else
        end_epoch(run);
    run->has_protocol |= group.certainty != EXACT || group.number == GROUP_IS_GRID;
}

Value run_group_call(Run *run, const IrNode *node, const Value *operands) {
    Machine *machine = run->machine;
    const GroupOperation operation = node->function->model->group;
    if (operation <= GROUP_THIS_GRID)
        return value_uniform(scalar_exact(operation == GROUP_THIS_BLOCK ? GROUP_IS_BLOCK : GROUP_IS_GRID));
    if (!node->count) return machine_opaque(machine);
    if (operation == GROUP_PARTITION) return operands[node->count - 1];
    const Scalar group = machine_first(machine, operands[0]);
    if (operation >= GROUP_SYNC) synchronise_group(run, node, group);
    if (group.certainty != EXACT || group.number < GROUP_IS_GRID || group.number > MAX_BLOCK_THREADS)
        return machine_opaque(machine);
    const bool is_grid = group.number == GROUP_IS_GRID;
    const uint32_t size = group.number > 0 ? (uint32_t)group.number : machine->width;
    switch (operation) {
    case GROUP_RANK: return is_grid ? rank_in_grid(run) : lane_numbers(machine, 1, size);
    case GROUP_SIZE:
        if (group.number > 0) return value_uniform(group);
        return is_grid ? machine_binary(machine, OP_MULTIPLY, &IR_SIZE, product_of(machine, run->grid),
                                        product_of(machine, run->block))
                       : product_of(machine, run->block);
    // A tile within a tile counts from its parent, which isn't followed.
    case GROUP_META_RANK:
        return size >= WARP_LANES ? lane_numbers(machine, size, machine->width) : machine_opaque(machine);
    case GROUP_META_SIZE:
        return size >= WARP_LANES ? value_uniform(scalar_exact((machine->width + size - 1) / size))
                                  : machine_opaque(machine);
    case GROUP_REDUCE:
        return node->count > 1 ? combine_lanes(run, operands[1], size) : machine_opaque(machine);
    default: return machine_opaque(machine);
    }
}

static bool mentions(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strstr(text, *words)) return true;
    return false;
}

void run_assembly(Run *run, const IrNode *node, const Value *operands) {
    static const char *const WARP_WIDE[] = {"bar.warp", "shfl",  "vote",  "mma", "matrix",
                                            "redux",    "match", "elect", NULL};
    static const char *const FENCES[] = {"membar", "fence", "acquire", "release", "volatile", NULL};
    static const char *const BARRIERS[] = {"bar.sync", "bar.arrive", "bar.red", "bar.cta", "barrier", NULL};
    static const char *const STORES[] = {"st.", "cp.", "atom", "red.", "stmatrix", NULL};
    Machine *machine = run->machine;
    const IrAssembly *assembly = node->assembly;
    const char *text = assembly->text;
    if (mentions(text, WARP_WIDE)) run_warp_sync(run);
    if (mentions(text, BARRIERS)) run_possible_barrier(run);
    run->has_protocol |= mentions(text, FENCES);
    const bool stores = mentions(text, STORES);
    if (stores) run_escape_shared(run);
    for (uint32_t i = 0; i < assembly->input_count; i++) run_escape(run, operands[i], stores);
    const bool reads_lane =
        strstr(text, "%laneid") && !strchr(text, '{') && strchr(text, ';') == strrchr(text, ';');
    for (uint32_t i = assembly->input_count; i < node->count; i++)
        machine_store(machine, node, operands[i], assembly->output_types[i - assembly->input_count],
                      reads_lane ? lane_numbers(machine, 1, WARP_LANES) : machine_opaque(machine));
}
