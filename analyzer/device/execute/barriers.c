#include "analyzer/device/execute/barriers.h"

static void end_epoch(Execution *execution, const IrNode *node, BarrierEvent barrier) {
    execution_emit(execution, &(Event){EVENT_BARRIER, node, .barrier = barrier});
    const uint64_t clock = execution->machine->memory->clock;
    execution->machine->synchronisations++;
    if (barrier.kind == BARRIER_POSSIBLE) {
        execution->maybe_epoch++;
        execution->maybe_clock = clock;
        execution->is_parted |= barrier.is_partial;
    } else {
        execution->epoch++;
        execution->barrier_clock = clock;
        execution->is_parted = barrier.is_partial;
    }
}

void pass_barrier(Execution *execution, const IrNode *node, BarrierKind kind) {
    const LaneSet absent = execution_absent(execution, true);
    const bool is_partial = lanes_any(&absent);
    // Only __syncthreads is sure to mean the whole block.
    if (is_partial && kind == BARRIER_IMPLIED) kind = BARRIER_POSSIBLE;
    end_epoch(execution, node,
              (BarrierEvent){.kind = kind, .lanes = &execution->machine->active, .is_partial = is_partial});
}

void imply_barrier(Execution *execution, const IrNode *node, BarrierKind kind) {
    const bool was_parted = execution->is_parted;
    const LaneSet *lanes = was_parted ? &execution->machine->active : &execution->threads;
    end_epoch(execution, node, (BarrierEvent){.kind = kind, .lanes = lanes, .is_partial = was_parted});
}

void pass_grid_barrier(Execution *execution, const IrNode *node) {
    pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true, .spans_grid = true});
    pass_barrier(execution, node, BARRIER_WRITTEN);
}

// Whether the two blocks that are run share a cluster is not known.
void pass_cluster_barrier(Execution *execution, const IrNode *node) {
    pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true});
    pass_barrier(execution, node, BARRIER_WRITTEN);
    pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true});
}

void pass_named_barrier(Execution *execution, const IrNode *node, Value id, bool waits) {
    const LaneSet absent = execution_absent(execution, true);
    const bool is_known = machine_first(execution->machine, id).certainty != UNKNOWN;
    end_epoch(execution, node,
              (BarrierEvent){BARRIER_POSSIBLE, &execution->machine->active, lanes_any(&absent),
                             is_known ? &id : NULL, waits});
}

void pass_arrival(Execution *execution, const IrNode *node, uint64_t key) {
    execution_emit(execution, &(Event){EVENT_PHASE, node, .phase = {key, false}});
}

void pass_wait(Execution *execution, const IrNode *node, uint64_t key) {
    execution_emit(execution, &(Event){EVENT_PHASE, node, .phase = {key, true}});
    execution->machine->synchronisations++;
}

static void sync_under(Execution *execution, const Value *masks) {
    execution_emit(execution, &(Event){.kind = EVENT_WARP_SYNC, .masks = masks});
    execution->warp_clock = execution->machine->memory->clock;
    execution->machine->synchronisations++;
}

void sync_warps(Execution *execution) {
    sync_under(execution, NULL);
}

void sync_lanes(Execution *execution, const Value *masks) {
    bool is_known = true;
    bool is_whole = true;
    FOR_EACH_LANE(execution->machine, lane) {
        is_known &= value_at(masks, lane)->certainty != UNKNOWN;
        is_whole &= (uint32_t)value_at(masks, lane)->number == UINT32_MAX;
        if (!masks->lanes) break;
    }
    sync_under(execution, is_known && !is_whole ? masks : NULL);
}

void sync_tiles(Execution *execution, const IrNode *node, uint32_t size) {
    Machine *machine = execution->machine;
    if (size >= machine->width) {
        pass_barrier(execution, node, BARRIER_IMPLIED);
        return;
    }
    // A tile's id is none of the hardware's.
    const Value tiles = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) tiles.lanes[lane] = scalar_exact(size * MAX_BLOCK_THREADS + lane / size);
    pass_named_barrier(execution, node, tiles, true);
}

void meet_warps(Execution *execution) {
    execution_emit(execution, &(Event){.kind = EVENT_WARP_MEETING});
    execution->machine->synchronisations++;
}

void pass_fence(Execution *execution, const IrNode *node, FenceEvent fence) {
    execution_emit(execution, &(Event){EVENT_FENCE, node, .fence = fence});
}

void pass_unknown_sync(Execution *execution, const IrNode *node) {
    pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true});
    pass_barrier(execution, node, BARRIER_POSSIBLE);
}
