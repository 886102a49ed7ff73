// The device's answers to the evaluator: which way an unknown branch goes, and what skipping code means.
#include "analyzer/device/run.h"

#include "analyzer/ir/query.h"

static bool satisfies(IrOperator op, int64_t value, int64_t constant) {
    const Scalar left = scalar_exact(value);
    const Scalar right = scalar_exact(constant);
    return scalar_binary(op, &IR_LONG, &left, &right).number;
}

// Whether some value meets `candidate` and all that was decided about the same unknown.
static bool is_possible(const Run *run, Comparison candidate) {
    const GArray *known = run->comparisons;
    for (guint i = 0; i <= known->len; i++) {
        const Comparison *near = i < known->len ? &g_array_index(known, Comparison, i) : &candidate;
        for (int step = -1; near->subject == candidate.subject && step <= 1; step++) {
            const int64_t value = (int64_t)((uint64_t)near->constant + (uint64_t)step);
            bool fits = satisfies(candidate.op, value, candidate.constant);
            for (guint j = 0; fits && j < known->len; j++) {
                const Comparison *other = &g_array_index(known, Comparison, j);
                fits = other->subject != candidate.subject || satisfies(other->op, value, other->constant);
            }
            if (fits) return true;
        }
    }
    return false;
}

static Comparison as_decided(Comparison comparison, bool truth) {
    static const IrOperator NEGATED[] = {OP_GREATER_EQUAL, OP_GREATER,   OP_LESS_EQUAL,
                                         OP_LESS,          OP_NOT_EQUAL, OP_EQUAL};
    if (!truth) comparison.op = NEGATED[comparison.op - OP_LESS];
    return comparison;
}

// The side that leaves early matters if it does work of its own, or is a `continue` that may skip a barrier.
static bool deserves_second_look(const Run *run, const Question *question) {
    const IrNode *branch = question->branch;
    if (question->insists || branch->kind != IR_IF) return false;
    if (!question->has_preference)
        return run->profile->uses_dynamic_shared && amount_is(run->fact->shared_bytes, 0);
    const IrNode *leaving = branch->children[ir_always_leaves(branch->children[1], TRAIT_JUMPS) ? 1 : 2];
    return leaving->traits & TRAIT_CONTINUES ? machine_round(run->machine) == 1
                                             : leaving->traits & TRAIT_WRITES && !machine_loop(run->machine);
}

// With nothing to go by, the first block takes one side and the last block the other.
static bool decide(Machine *machine, Scalar condition, const Question *question) {
    Run *run = machine->context;
    bool truth = false;
    if (decision_find(run->host->decisions, condition.fingerprint, &truth) ||
        decision_find(run->decisions, condition.fingerprint, &truth))
        return truth;
    truth = question->has_preference ? question->preferred : run->block_number == 0;
    if (deserves_second_look(run, question)) {
        truth ^= question->has_preference && run->block_number;
        run->wants_last_block = true;
    }
    const Comparison last = machine->comparison;
    if (last.fingerprint == condition.fingerprint || last.fingerprint == 1 - condition.fingerprint) {
        const bool flipped = last.fingerprint != condition.fingerprint;
        if (!is_possible(run, as_decided(last, truth != flipped))) truth = !truth;
        const Comparison decided = as_decided(last, truth != flipped);
        g_array_append_val(run->comparisons, decided);
        machine->steps += run->comparisons->len;
    }
    decision_note(run->decisions, condition.fingerprint, truth);
    return truth;
}

static Value invent(Machine *machine, G_GNUC_UNUSED const IrNode *node, const IrType *type,
                    const Region *region) {
    if (!region || !region->is_uniform) return machine_opaque(machine);
    if (type->kind != TYPE_POINTER)
        return value_uniform(scalar_unknown(hash_mix(++machine->memory->clock, 0),
                                            type->kind == TYPE_BOOL ? MARK_EQUALITY : 0));
    Scalar pointer = scalar_pointer(memory_allocate(machine->memory, SPACE_UNKNOWN, size_unknown())->id);
    pointer.marks = MARK_MAYBE_NULL;
    return value_uniform(pointer);
}

// A host variable in device code doesn't compile, and has its own rule.
static Region *global(Machine *machine, const IrVariable *variable) {
    return variable->storage == STORAGE_HOST ? memory_allocate(machine->memory, SPACE_UNKNOWN, size_unknown())
                                             : memory_global(machine->memory, variable);
}

static bool holds_barrier(const IrNode *node) {
    if (node->traits & TRAIT_BARRIER ||
        (node->kind == IR_CALL && node->function->body && node->function->body->traits & TRAIT_BARRIER))
        return true;
    for (uint32_t i = 0; node->traits & TRAIT_CALLS && i < node->count; i++)
        if (holds_barrier(node->children[i])) return true;
    return false;
}

static void skip_rounds(Machine *machine, const IrNode *loop, uint64_t since, bool assumed) {
    Run *run = machine->context;
    for (guint i = 0; i < run->shared_views->len; i++) {
        View *view = run->shared_views->pdata[i];
        if (view->written_clock < since) continue;
        view->may_be_written = true;
        view->forgotten_at = view->skipped_at = run->events->len;
    }
    run->has_cut_loop |= assumed;
    if (assumed) return;
    // The skipped rounds had their barriers too.
    if (run->barrier_clock >= since || holds_barrier(loop)) end_epoch(run);
    if (run->warp_clock >= since) run_warp_sync(run);
}

static void note_warp_call(const IrNode *node, void *found) {
    *(bool *)found |=
        node->kind == IR_CALL && node->function->model && node->function->model->effect == CALL_WARP;
}

static void skip_branch(Machine *machine, const IrNode *side) {
    Run *run = machine->context;
    const Doubt *doubt = &machine->doubt;
    run->has_unseen_writes |= side->traits & TRAIT_WRITES && (doubt->guessed || side->kind == IR_LOOP ||
                                                              !doubt->control_sizes || doubt->limiting_sizes);
    if (side->kind != IR_LOOP) return;
    // A loop that a tried size empties is seldom empty in earnest, and its barriers would order what follows.
    bool meets_warp = false;
    ir_walk(side, note_warp_call, &meets_warp);
    if (meets_warp || holds_barrier(side)) end_epoch(run);
}

static void suspicion_used(Machine *machine, const Suspicion *suspicion, const IrNode *use) {
    Run *run = machine->context;
    const Hazard *prepared = suspicion->detail;
    Hazard *hazard =
        run_hazard(run, prepared ? prepared->kind : HAZARD_OVERFLOW, suspicion->place.node, NULL);
    if (!hazard) return;
    if (prepared) {
        *hazard = *prepared;
    } else {
        hazard->place = suspicion->place;
        hazard->overflow = *suspicion;
    }
    hazard->use = use;
}

const World DEVICE_WORLD = {ON_DEVICE, decide, run_load,    run_store,   run_touch,      run_overrun,
                            invent,    global, run_perform, skip_rounds, suspicion_used, skip_branch};
