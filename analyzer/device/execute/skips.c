#include "analyzer/device/execute/skips.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/flights.h"
#include "analyzer/device/execute/unseen.h"

static bool holds_barrier(const IrNode *node) {
    if (node->traits & TRAIT_BARRIER ||
        (node->kind == IR_CALL && node->function->body && node->function->body->traits & TRAIT_BARRIER))
        return true;
    for (uint32_t i = 0; node->traits & TRAIT_CALLS && i < node->count; i++)
        if (holds_barrier(node->children[i])) return true;
    return false;
}

void account_for_rounds(Machine *machine, const Skip *skip) {
    Execution *execution = machine->context;
    const GPtrArray *areas = execution->storage.areas;
    for (guint i = 0; i < areas->len; i++) {
        Area *area = areas->pdata[i];
        if (area->written_clock < skip->since) continue;
        area->has_skipped_writes = true;
        if (!area->is_shared) continue;
        touch_unseen(execution, area, UNSEEN_ROUNDS);
        area->skipped_at = area->forgotten_at;
    }
    execution_emit(execution, &(Event){EVENT_SKIP, skip->loop, .skip = skip});
    flights_note_skip(execution, skip);
    phases_note_skip(execution, skip);
    if (skip->is_assumed) return;
    // The skipped rounds had their barriers too.
    if (execution->barrier_clock >= skip->since)
        imply_barrier(execution, skip->loop, BARRIER_IMPLIED);
    else if (execution->maybe_clock >= skip->since || holds_barrier(skip->loop))
        imply_barrier(execution, skip->loop, BARRIER_POSSIBLE);
    if (execution->warp_clock >= skip->since) sync_warps(execution);
}

static void note_warp_call(const IrNode *node, void *found) {
    *(bool *)found |=
        node->kind == IR_CALL && node->function->model && node->function->model->effect == CALL_WARP;
}

void account_for_branch(Machine *machine, const IrNode *side) {
    Execution *execution = machine->context;
    const Doubt *doubt = &machine->doubt;
    const bool may_run =
        doubt->guessed || side->kind == IR_LOOP || !doubt->control_sizes || doubt->limiting_sizes;
    if (may_run && side->traits & TRAIT_WRITES && execution->trial.profile->shared_arrays &&
        g_hash_table_add(execution->met, hash_key(hash_mix((uintptr_t)side, (uintptr_t)machine->frame->call +
                                                                                execution->block_number))))
        escape_mentioned(execution, side, UNSEEN_BRANCH);
    flights_note_branch(execution, side);
    if (side->kind != IR_LOOP) return;
    // A loop that a tried size empties is seldom empty in earnest, and its barriers would order what follows.
    bool meets_warp = false;
    ir_walk(side, note_warp_call, &meets_warp);
    if (meets_warp || holds_barrier(side)) imply_barrier(execution, side, BARRIER_POSSIBLE);
}
