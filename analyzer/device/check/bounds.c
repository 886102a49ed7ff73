// Accesses outside their buffer.
#include "analyzer/device/check/checker.h"
#include "analyzer/device/check/masks.h"

// How far the accesses to one buffer go.
typedef struct {
    int64_t end;
    bool is_open; // Others may go further.
} Furthest;

typedef struct {
    Watch watch;
    Table extents;
    bool has_cut_loop;
} Bounds;

static void find_load(const IrNode *node, void *found) {
    *(bool *)found |= node->kind == IR_LOAD || node->kind == IR_CALL;
}

static bool may_vary_by_round(const Instruction *instruction) {
    const IrNode *node = instruction->place.node;
    bool has_load = !node->count;
    if (instruction->nest[0].round && node->count) ir_walk(node->children[0], find_load, &has_load);
    return instruction->nest[0].round && has_load;
}

// Gives the candidate, unless it is known already.
static Candidate *note_overrun(Bounds *bounds, const Buffer *buffer, const Instruction *instruction,
                               uint32_t lane, const Scalar *address, bool is_inevitable) {
    const Execution *execution = bounds->watch.execution;
    const Doubt *doubt = &execution->machine->doubt;
    const IrNode *node = instruction->place.node;
    const bool has_no_storage = buffer_is_dynamic_shared(buffer) && amount_is(buffer->size, 0);
    const CandidateKind kind = has_no_storage ? CANDIDATE_NO_STORAGE : CANDIDATE_OVERRUN;
    const unsigned traits = (lane > 0) + 2U * (address->number < 0) + 4U * (instruction->nest[0].round > 1) +
                            8U * (address->number / 32 > buffer->size.number) + 16U * is_inevitable +
                            32U * (address->suspicion != 0) + 64U * address->marks;
    const uint64_t key = hash_mix(
        hash_mix((uintptr_t)node + (uintptr_t)buffer->provenance.name, doubt_hash(doubt)),
        hash_mix(traits, (uint64_t)address->sizes << 32 | (buffer->space == SPACE_LOCAL ? 0 : buffer->id)));
    if (candidates_find(bounds->watch.candidates, kind, key)) return NULL;

    Candidate candidate = candidate_here(execution, kind, HAZARD_OVERRUN, node);
    OverrunEvidence *evidence = &candidate.overrun;
    *evidence = (OverrunEvidence){.address = *address, .is_inevitable = is_inevitable};
    evidence->is_per_block = space_is_private(buffer->space) && !(address->marks & MARK_BLOCK);
    if (!has_no_storage && !is_inevitable)
        evidence->sizes =
            address->sizes | (evidence->is_per_block ? doubt->limiting_sizes : doubt->control_sizes);
    Hazard *hazard = &candidate.hazard;
    hazard->first = execution_describe(execution, instruction, lane, amount_of(*address));
    hazard->buffer = *buffer;
    hazard->sizes = evidence->sizes | buffer->size.sizes;
    hazard->is_certain &= !hazard->sizes;
    hazard->needed_bytes = address->number + instruction->bytes;
    return candidates_add(bounds->watch.candidates, key, &candidate);
}

// The launch must give dynamic shared memory for all that a mask on the data lets through.
static void check_mask(Bounds *bounds, const AccessEvent *access) {
    Machine *machine = bounds->watch.execution->machine;
    const Area *area = access->area;
    const Instruction *instruction = access->instruction;
    const uint32_t lane = MAX(access->lanes[0], access->lanes[access->lane_count - 1]);
    if (area->buffer.size.certainty != EXACT || !area->buffer.size.number || machine->doubt.forked ||
        machine->doubt.guessed || value_at(access->address, lane)->certainty != UNKNOWN)
        return;
    const Scalar address = furthest_masked_address(machine, instruction->place.node, lane);
    if (address.certainty != EXACT || !area_excludes(area, &address, instruction->bytes)) return;
    Furthest *extent = TABLE_AT(&bounds->extents, Furthest, area->index);
    extent->end = MAX(extent->end, address.number + instruction->bytes);
    Candidate *candidate = note_overrun(bounds, &area->buffer, instruction, lane, &address, false);
    if (candidate) candidate->hazard.is_certain = false;
}

static void on_access(void *state, const Event *event) {
    Bounds *bounds = state;
    const AccessEvent *access = event->access;
    const Area *area = access->area;
    if (!area) return;
    const Instruction *instruction = access->instruction;
    const uint32_t block_sizes = bounds->watch.execution->block_sizes;
    Furthest extent = *TABLE_AT(&bounds->extents, Furthest, area->index);
    unsigned marks = 0;
    uint8_t certainty = area->buffer.size.certainty;
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *address = value_at(access->address, access->lanes[i]);
        extent.is_open |= address->certainty == UNKNOWN || address->sizes & ~block_sizes;
        if (address->certainty != UNKNOWN && fingerprint_is_constant((uint64_t)address->number))
            extent.end = MAX(extent.end, address->number + instruction->bytes);
        marks |= address->marks;
        certainty |= address->certainty;
    }
    *TABLE_AT(&bounds->extents, Furthest, area->index) = extent;
    if (area->is_dynamic && marks & MARK_DATA) check_mask(bounds, access);
    if (!access->outside_count) return;
    const bool is_whole =
        access->outside_count == (instruction->is_spread ? instruction->lane_count : access->lane_count);
    const bool is_inevitable = is_whole && area->is_shared && !area->is_dynamic && certainty == EXACT &&
                               !marks && !may_vary_by_round(instruction);
    for (uint32_t i = 0; i < access->lane_count; i++) {
        // A read of one address lists its first lane last.
        const uint32_t lane =
            access->lanes[instruction->is_spread || access->stored ? i : access->lane_count - 1 - i];
        const Scalar *address = value_at(access->address, lane);
        if (area_excludes(area, address, instruction->bytes))
            note_overrun(bounds, &area->buffer, instruction, lane, address, is_inevitable);
    }
}

// A helper that is lent an array may have callers, or guards on a count, that keep it in range.
static bool is_own_local(const Frame *frame, const Region *region) {
    const IrVariable *variable = region->provenance.variable;
    return variable && variable->slot < frame->function->slot_count && frame->slots[variable->slot] == region;
}

static void on_overrun(void *state, const Event *event) {
    Bounds *bounds = state;
    const Execution *execution = bounds->watch.execution;
    const OverrunEvent *overrun = &event->overrun;
    const Region *region = memory_region(execution->machine->memory, overrun->address.region);
    if (!event->node || !region->provenance.name) return;
    const Buffer buffer = buffer_of(execution->trial.host->symbols, region);
    Instruction instruction = execution_here(execution, event->node);
    instruction.type = overrun->type;
    instruction.kind = overrun->writes ? ACCESS_WRITE : ACCESS_READ;
    instruction.bytes = MAX(overrun->type->size, 1);
    note_overrun(bounds, &buffer, &instruction, overrun->lane, &overrun->address,
                 overrun->in_every_lane && !overrun->address.marks && !may_vary_by_round(&instruction) &&
                     is_own_local(execution->machine->frame, region));
}

static void on_unseen(void *state, const Event *event) {
    Bounds *bounds = state;
    const UnseenEvent *unseen = &event->unseen;
    if (unseen->area && (unseen->cause == UNSEEN_READ || unseen->cause == UNSEEN_CODE))
        TABLE_AT(&bounds->extents, Furthest, unseen->area->index)->is_open = true;
}

static void on_skip(void *state, const Event *event) {
    ((Bounds *)state)->has_cut_loop |= event->skip->is_assumed;
}

static void finish(void *state) {
    Bounds *bounds = state;
    Execution *execution = bounds->watch.execution;
    const GPtrArray *candidates = bounds->watch.candidates->all;
    for (guint i = 0; i < candidates->len; i++) {
        Hazard *hazard = &((Candidate *)candidates->pdata[i])->hazard;
        if (hazard->kind != HAZARD_OVERRUN || hazard->buffer.space == SPACE_LOCAL) continue;
        const Furthest *extent =
            TABLE_AT(&bounds->extents, Furthest, storage_area(&execution->storage, hazard->buffer.id)->index);
        hazard->needed_bytes = extent->end;
        hazard->needed_is_exact =
            !extent->is_open && !bounds->has_cut_loop && execution->effects->is_complete;
    }
    const Area *dynamic = execution->storage.dynamic_area;
    if (dynamic)
        execution->effects->dynamic_shared_bytes = TABLE_AT(&bounds->extents, Furthest, dynamic->index)->end;
    g_free(bounds->extents.elements);
}

const Checker bounds_checker = {.state_size = sizeof(Bounds),
                                .on = {[EVENT_ACCESS] = on_access,
                                       [EVENT_OVERRUN] = on_overrun,
                                       [EVENT_UNSEEN] = on_unseen,
                                       [EVENT_SKIP] = on_skip},
                                .finish = finish};
