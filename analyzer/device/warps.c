// Votes, shuffles and __syncwarp, and the masks that they are given.
#include "analyzer/device/run.h"

#include "analyzer/ir/query.h"

#include <string.h>

static Hazard *prepare(Run *run, const IrNode *node, WarpProblem problem, uint32_t lane, uint32_t mask) {
    const Machine *machine = run->machine;
    const uint32_t warp = lane / WARP_LANES;
    const LaneSet departed = run_departed(run, false);
    Hazard *hazard = g_new(Hazard, 1);
    *hazard = (Hazard){.kind = HAZARD_WARP,
                       .launch = run->fact,
                       .place = machine_place(machine, node),
                       .sizes = machine->doubt.parting_sizes};
    hazard->first =
        run_access(run, &(Event){.place = hazard->place, .block = run->block_number}, lane, (Amount){0});
    hazard->warp = (WarpHazard){.problem = problem,
                                .branch = machine->doubt.parted_at,
                                .mask = mask,
                                .calling = machine->active.warps[warp],
                                .exited = departed.warps[warp] | ~run->threads.warps[warp],
                                .lane = lane % WARP_LANES,
                                .width = WARP_LANES};
    g_ptr_array_add(run->prepared, hazard);
    return hazard;
}

void note_lanes_working(Run *run) {
    if (run->call_on_data && !run->machine->doubt.forked)
        run_report(run, g_steal_pointer(&run->call_on_data));
    if (!run->waiting_count) return;
    FOR_EACH_LANE(run->machine, lane) {
        if (!run->waiting[lane]) continue;
        run_report(run, run->waiting[lane]);
        run->waiting[lane] = NULL;
        run->waiting_count--;
    }
}

// The two sides of a branch may make the same call with the same mask, and then meet in it.
static bool joins_waiting_call(Run *run, const IrNode *node, uint32_t warp, uint32_t mask) {
    const uint32_t calling = run->machine->active.warps[warp];
    bool joins = false;
    for (uint32_t bits = calling; bits; bits &= bits - 1) {
        Hazard **waiting = &run->waiting[warp * WARP_LANES + (uint32_t)__builtin_ctz(bits)];
        if (!*waiting || (*waiting)->warp.mask != mask || (*waiting)->warp.calling & calling ||
            strcmp((*waiting)->place.node->function->name, node->function->name) != 0)
            continue;
        run->met_in_branches = joins = true;
        *waiting = NULL;
        run->waiting_count--;
    }
    return joins;
}

static void check_mask(Run *run, const IrNode *node, const Value *masks, uint32_t warp) {
    const uint32_t calling = run->machine->active.warps[warp];
    const uint32_t live = run->threads.warps[warp] & ~run_departed(run, false).warps[warp];
    uint32_t checked = 0;
    for (uint32_t bits = calling; bits; bits &= bits - 1) {
        const uint32_t lane = warp * WARP_LANES + (uint32_t)__builtin_ctz(bits);
        const Scalar *scalar = value_at(masks, lane);
        const uint32_t mask = (uint32_t)scalar->number;
        if (scalar->certainty == UNKNOWN || scalar->marks & MARK_GUESS) return;
        if (!(mask >> lane % WARP_LANES & 1)) {
            run_report(run, prepare(run, node, WARP_CALLER_OMITTED, lane, mask));
            return;
        }
        if (mask == checked) continue;
        checked = mask;
        if (!(mask & live & ~calling) || joins_waiting_call(run, node, warp, mask)) continue;
        Hazard *hazard = prepare(run, node, WARP_ABSENT_LANE, lane, mask);
        run->splits_warp |= run->block[0].number < WARP_LANES;
        hazard->warp.source_lane = (uint32_t)__builtin_ctz(mask & live & ~calling);
        for (uint32_t absent = mask & live & ~calling; absent; absent &= absent - 1) {
            Hazard **waiting = &run->waiting[warp * WARP_LANES + (uint32_t)__builtin_ctz(absent)];
            run->waiting_count += !*waiting;
            if (!*waiting) *waiting = hazard;
        }
    }
}

static void find_warp_call(const IrNode *node, void *found) {
    *(bool *)found |=
        node->traits & TRAIT_CALLS || node->kind == IR_ASSEMBLY ||
        (node->kind == IR_CALL && node->function->model && node->function->model->effect == CALL_WARP);
}

// A full mask in one side of a branch on each lane's own data is wrong, unless the others exit or make the
// call too.
static void check_data_branch(Run *run, const IrNode *node, const Value *masks) {
    const Machine *machine = run->machine;
    const IrNode *branch = machine->doubt.data_branch;
    if (!branch || branch->kind != IR_IF || branch != machine->doubt.warp_branch || masks->lanes ||
        masks->one.certainty != EXACT || (uint32_t)masks->one.number != UINT32_MAX || run->call_on_data ||
        branch->traits & TRAIT_JUMPS || machine->active.warps[machine->ids[0] / WARP_LANES] != UINT32_MAX)
        return;
    bool others_may_call = false;
    ir_walk(branch->children[2], find_warp_call, &others_may_call);
    if (others_may_call) return;
    run->call_on_data = prepare(run, node, WARP_ABSENT_LANE, machine->ids[0], UINT32_MAX);
    WarpHazard *warp = &run->call_on_data->warp;
    warp->branch = branch;
    warp->is_on_data = true;
    warp->source_lane = 1;
    warp->calling &= ~(1U << warp->source_lane);
}

// A lane that would read from outside its segment keeps its own value.
static uint32_t source_of(WarpOperation operation, uint32_t lane, uint32_t operand, uint32_t width) {
    const uint32_t base = lane & ~(width - 1);
    if (operation == WARP_SHUFFLE) return base + operand % width;
    operand %= WARP_LANES;
    if (operation == WARP_SHUFFLE_UP) return lane - base >= operand ? lane - operand : lane;
    const uint32_t source = operation == WARP_SHUFFLE_DOWN ? lane + operand : lane ^ operand;
    return source < base + width ? source : lane;
}

static Value shuffle(Run *run, const IrNode *node, const Value *operands) {
    Machine *machine = run->machine;
    const Scalar width = node->count > 3 ? machine_first(machine, operands[3]) : scalar_exact(WARP_LANES);
    if (node->count < 3 || width.certainty != EXACT || width.number < 1 || width.number > WARP_LANES ||
        width.number & (width.number - 1))
        return machine_opaque(machine);
    const WarpOperation operation = node->function->model->warp;
    const Value result = machine_temporary(machine);
    const uint64_t salt = ++machine->memory->clock;
    uint16_t suspicion = 0;
    FOR_EACH_LANE(machine, lane) {
        const Scalar *operand = value_at(&operands[2], lane);
        const uint32_t source = source_of(operation, lane, (uint32_t)operand->number, (uint32_t)width.number);
        if (operand->certainty != UNKNOWN && lanes_have(&machine->active, source)) {
            result.lanes[lane] = *value_at(&operands[1], source);
            continue;
        }
        result.lanes[lane] = scalar_unknown(hash_mix(salt, lane), MARK_OPAQUE | MARK_DATA);
        if (operand->certainty == UNKNOWN || operand->marks & MARK_GUESS || machine->doubt.forked) continue;
        if (!suspicion) {
            Hazard *hazard =
                prepare(run, node, WARP_ABSENT_SOURCE, lane, (uint32_t)value_at(&operands[0], lane)->number);
            hazard->warp.source_lane = source % WARP_LANES;
            hazard->warp.operand = operand->number;
            hazard->warp.width = width.number;
            suspicion = machine_suspect(
                machine, (Suspicion){.kind = SUSPECT_ABSENT_LANE, .place = hazard->place, .detail = hazard});
        }
        result.lanes[lane].suspicion = suspicion;
    }
    return result;
}

Value combine_lanes(Run *run, Value value, uint32_t width) {
    Machine *machine = run->machine;
    uint64_t fingerprints[MAX_BLOCK_THREADS] = {0};
    uint16_t suspicions[MAX_BLOCK_THREADS] = {0};
    FOR_EACH_LANE(machine, lane) {
        fingerprints[lane / width] += hash_mix(value_at(&value, lane)->fingerprint, lane % width);
        suspicions[lane / width] = MAX(suspicions[lane / width], value_at(&value, lane)->suspicion);
    }
    const Value result = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        result.lanes[lane] = scalar_unknown(fingerprints[lane / width], MARK_DATA | MARK_OPAQUE);
        result.lanes[lane].suspicion = suspicions[lane / width];
    }
    return result;
}

static Value vote(Run *run, const IrNode *node, Value predicate) {
    Machine *machine = run->machine;
    const char *name = node->function->name;
    uint32_t votes[MAX_WARPS] = {0};
    Scalar summary = scalar_exact(0);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *scalar = value_at(&predicate, lane);
        votes[lane / WARP_LANES] |= (uint32_t)(scalar->number != 0) << lane % WARP_LANES;
        summary.certainty = MAX(summary.certainty, scalar->certainty);
        summary.sizes |= scalar->sizes;
        summary.marks |= scalar->marks & (MARK_BLOCK | MARK_GUESS);
    }
    if (summary.certainty == UNKNOWN || machine->doubt.forked || strstr(name, "reduce"))
        return combine_lanes(run, predicate, WARP_LANES);
    const Value result = machine_temporary(machine);
    const bool is_all = strstr(name, "all_sync");
    const bool is_any = strstr(name, "any_sync");
    FOR_EACH_LANE(machine, lane) {
        const uint32_t ballot = votes[lane / WARP_LANES];
        summary.number = is_any ? ballot != 0 : ballot;
        if (is_all) summary.number = ballot == machine->active.warps[lane / WARP_LANES];
        summary.fingerprint = (uint64_t)summary.number;
        result.lanes[lane] = summary;
    }
    return result;
}

Value run_warp_call(Run *run, const IrNode *node, const Value *operands) {
    Machine *machine = run->machine;
    const WarpOperation operation = node->function->model->warp;
    if (operation == WARP_ACTIVE_MASK) return vote(run, node, value_uniform(scalar_exact(1)));
    const Value masks = node->count ? operands[0] : value_uniform(scalar_exact(UINT32_MAX));
    for (uint32_t warp = 0; warp < MAX_WARPS && !machine->doubt.forked; warp++)
        if (machine->active.warps[warp] &&
            (machine->active.warps[warp] != UINT32_MAX || masks.lanes || masks.one.number != UINT32_MAX))
            check_mask(run, node, &masks, warp);
    note_lanes_working(run);
    check_data_branch(run, node, &masks);
    run_warp_sync(run);
    if (operation >= WARP_SHUFFLE) return shuffle(run, node, operands);
    return operation == WARP_VOTE && node->count > 1 ? vote(run, node, operands[1]) : machine_opaque(machine);
}
