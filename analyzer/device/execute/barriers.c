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
    end_epoch(execution, node, (BarrierEvent){kind, &execution->machine->active, is_partial});
}

void imply_barrier(Execution *execution, const IrNode *node, BarrierKind kind) {
    const bool was_parted = execution->is_parted;
    const LaneSet *lanes = was_parted ? &execution->machine->active : &execution->threads;
    end_epoch(execution, node, (BarrierEvent){kind, lanes, was_parted});
}

void sync_warps(Execution *execution) {
    execution_emit(execution, &(Event){.kind = EVENT_WARP_SYNC});
    execution->warp_clock = execution->machine->memory->clock;
    execution->machine->synchronisations++;
}

void pass_fence(Execution *execution, const IrNode *node, FenceEvent fence) {
    execution_emit(execution, &(Event){EVENT_FENCE, node, .fence = fence});
}

void pass_unknown_sync(Execution *execution, const IrNode *node) {
    pass_fence(execution, node, (FenceEvent){.acquires = true, .releases = true});
    pass_barrier(execution, node, BARRIER_POSSIBLE);
}
