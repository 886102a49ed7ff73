#include "analyzer/device/execute/warps.h"

#include "analyzer/device/execute/barriers.h"

#include <string.h>

Value lane_numbers(Machine *machine, uint32_t divisor, uint32_t modulus) {
    const Value value = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) value.lanes[lane] = scalar_exact(lane / divisor % modulus);
    return value;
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

static Value shuffle(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const Scalar width = node->count > 3 ? machine_first(machine, operands[3]) : scalar_exact(WARP_LANES);
    if (node->count < 3 || width.certainty != EXACT || width.number < 1 || width.number > WARP_LANES ||
        width.number & (width.number - 1))
        return machine_opaque(machine);
    const WarpOperation operation = node->function->model->warp;
    Value result = machine_temporary(machine);
    const uint64_t salt = ++machine->memory->clock;
    LaneSet stray = {0};
    ShuffleEvent event = {.operands = operands, .result = &result, .width = width.number};
    FOR_EACH_LANE(machine, lane) {
        const Scalar *operand = value_at(&operands[2], lane);
        const uint32_t source = source_of(operation, lane, (uint32_t)operand->number, (uint32_t)width.number);
        if (operand->certainty != UNKNOWN && lanes_have(&machine->active, source)) {
            result.lanes[lane] = *value_at(&operands[1], source);
            continue;
        }
        result.lanes[lane] = scalar_unknown(hash_mix(salt, lane), MARK_OPAQUE | MARK_DATA);
        if (operand->certainty == UNKNOWN || operand->marks & MARK_GUESS) continue;
        lanes_add(&stray, lane);
        if (event.lanes) continue;
        event.lanes = &stray;
        event.lane = lane;
        event.source_lane = source;
    }
    if (event.lanes) execution_emit(execution, &(Event){EVENT_SHUFFLE, node, .shuffle = event});
    return result;
}

Value combine_lanes(Machine *machine, Value value, uint32_t width) {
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

static Value vote(Machine *machine, const IrNode *node, Value predicate) {
    const char *name = node->function->name;
    uint32_t votes[MAX_WARPS] = {0};
    Scalar summary = scalar_exact(0);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *scalar = value_at(&predicate, lane);
        votes[lane / WARP_LANES] |= (uint32_t)(scalar->number != 0) << lane % WARP_LANES;
        summary.certainty = MAX(summary.certainty, scalar->certainty);
        summary.sizes |= scalar->sizes;
        summary.marks |= scalar->marks & (MARK_BLOCK | MARK_GUESS | MARK_CAUSES);
    }
    if (summary.certainty == UNKNOWN || machine->doubt.forked || strstr(name, "reduce"))
        return combine_lanes(machine, predicate, WARP_LANES);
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

Value execute_warp_call(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const WarpOperation operation = node->function->model->warp;
    if (operation == WARP_ACTIVE_MASK) return vote(machine, node, value_uniform(scalar_exact(1)));
    const Value masks = node->count ? operands[0] : value_uniform(scalar_exact(UINT32_MAX));
    execution_emit(execution, &(Event){EVENT_WARP_CALL, node, .masks = &masks});
    sync_warps(execution);
    if (operation >= WARP_SHUFFLE) return shuffle(execution, node, operands);
    return operation == WARP_VOTE && node->count > 1 ? vote(machine, node, operands[1])
                                                     : machine_opaque(machine);
}
