// Accesses at an address that is no multiple of their size.
#include "analyzer/device/check/alignment.h"

#include "analyzer/device/check/bases.h"
#include "analyzer/device/check/checker.h"
#include "analyzer/ir/query.h"

enum { WIDEST_ACCESS = 16 };

typedef struct {
    Watch watch;
    CopyCount count;
} Alignment;

static bool starts_copy(CopyCount *count, const AccessEvent *access) {
    const IrNode *node = access->instruction->place.node;
    const bool writes = access->stored != NULL;
    if (count->copy != node) *count = (CopyCount){.copy = node};
    if (!count->fields[writes] || count->times[writes] != access->time) count->fields[writes]++;
    count->times[writes] = access->time;
    return (count->fields[writes] - 1) % MAX(node->operand_type->leaf_count, 1) == 0;
}

// Its struct may be packed.
static bool is_member(const IrNode *address) {
    while (address->kind == IR_INDEX) address = address->children[0];
    return address->kind == IR_FIELD;
}

// 1 if any address will do, or it isn't known which will.
static int64_t alignment_needed(CopyCount *count, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    const IrNode *node = instruction->place.node;
    if (instruction->alignment) return instruction->alignment;
    if (!node || !node->count) return 1;
    if (node->kind == IR_COPY)
        return starts_copy(count, access) && !is_member(node->children[!access->stored])
                   ? CLAMP(node->operand_type->alignment, 1, WIDEST_ACCESS)
                   : 1;
    const bool is_plain = node->kind >= IR_LOAD && node->kind <= IR_UPDATE && !is_member(node->children[0]);
    const bool is_whole =
        instruction->bytes <= WIDEST_ACCESS && !(instruction->bytes & (instruction->bytes - 1));
    return is_whole && (is_plain || instruction->kind == ACCESS_ATOMIC || node->kind == IR_ASSEMBLY)
               ? instruction->bytes
               : 1;
}

bool access_is_misaligned(CopyCount *count, const Execution *execution, const AccessEvent *access,
                          Hazard *hazard) {
    const int64_t needed = alignment_needed(count, access);
    if (needed == 1 || !access->area) return false;
    const Buffer *buffer = &access->area->buffer;
    // A pointer from out of sight may start anywhere, but can't suit two lanes that disagree.
    const Scalar *first = value_at(access->address, access->lanes[0]);
    const bool starts_aligned = buffer->space != SPACE_UNKNOWN || buffer->provenance.is_tensor;
    if (!starts_aligned && first->certainty != EXACT) return false;
    const uint64_t start = starts_aligned ? 0 : (uint64_t)first->number;
    // No index mends a pointer that is off, so its first element stands for one that is unknown.
    const Base base = first->certainty == EXACT ? (Base){0} : base_of(execution->machine, access);
    const Value *addresses =
        base.value && !(base.steps & (uint64_t)(needed - 1)) ? base.value : access->address;
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *address = value_at(addresses, access->lanes[i]);
        if (!(((uint64_t)address->number - start) & (uint64_t)(needed - 1)) || address->certainty != EXACT ||
            address->suspicion || address->marks & (MARK_GUESS | MARK_DATA | MARK_OPAQUE))
            continue;
        const IrNode *node = access->instruction->place.node;
        hazard->place = access->instruction->place;
        hazard->first =
            execution_describe(execution, access->instruction, access->lanes[i], amount_of(*address));
        hazard->first.bytes = needed;
        if (node->kind == IR_COPY) hazard->first.type = node->operand_type;
        hazard->buffer = *buffer;
        return true;
    }
    return false;
}

static void on_access(void *state, const Event *event) {
    Alignment *alignment = state;
    const Execution *execution = alignment->watch.execution;
    Hazard hazard;
    if (!access_is_misaligned(&alignment->count, execution, event->access, &hazard)) return;
    const uint64_t key = hash_mix((uintptr_t)event->node, doubt_hash(&execution->machine->doubt));
    if (candidates_find(alignment->watch.candidates, CANDIDATE_MISALIGNED, key)) return;
    Candidate candidate = candidate_here(execution, CANDIDATE_MISALIGNED, HAZARD_MISALIGNED, event->node);
    candidate.hazard.first = hazard.first;
    candidate.hazard.buffer = hazard.buffer;
    candidates_add(alignment->watch.candidates, key, &candidate);
}

const Checker alignment_checker = {.state_size = sizeof(Alignment), .on = {[EVENT_ACCESS] = on_access}};
