// Excuses in runs whose inputs were bent to reach a line, and that say less than one on the launch as it is.
#include "analyzer/device/triage/excuses.h"

#include "analyzer/ir/query.h"

static bool is_sought(const Guide *guide, Place place) {
    bool found = g_hash_table_contains(guide->sought, place.node);
    for (size_t i = 0; i < MAX_CALLERS; i++) found |= g_hash_table_contains(guide->sought, place.callers[i]);
    return found;
}

static const IrNode *outermost_loop(const Instruction *instruction) {
    const IrNode *loop = NULL;
    for (size_t i = 0; i < MAX_NESTED_LOOPS && instruction->nest[i].round; i++)
        loop = instruction->nest[i].loop;
    return loop;
}

static bool test_one_variable(const IrNode *one, const IrNode *other) {
    for (int sides = 0; one && other && sides < 4; sides++) {
        const IrNode *tested = ir_without_conversions(one->children[sides / 2]);
        if (tested->kind == IR_LOAD &&
            ir_same_value(tested, ir_without_conversions(other->children[sides % 2])))
            return true;
    }
    return false;
}

// Each of two loops was guessed to run, though the count that both test may let only one of them.
static bool are_guessed_apart(const Execution *execution, const ConflictEvidence *evidence) {
    const Instruction *first = execution_instruction(execution, evidence->earlier);
    const Instruction *second = execution_instruction(execution, evidence->later);
    const IrNode *one = outermost_loop(first), *other = outermost_loop(second);
    return first->is_guessed && second->is_guessed && one && other && one != other &&
           test_one_variable(one->loop->bound, other->loop->bound);
}

// Unknown sizes let every thread past the guards that keep all but one from a store.
static bool holds_for_any_size(const Hearing *hearing, const Candidate *candidate) {
    const Hazard *hazard = &candidate->hazard;
    if (candidate->kind == CANDIDATE_OVERRUN) return candidate->overrun.is_inevitable;
    return candidate->kind == CANDIDATE_CONFLICT && hazard->buffer.space == SPACE_SHARED &&
           (hazard->first.kind != ACCESS_WRITE || hazard->second.kind != ACCESS_WRITE) &&
           !are_guessed_apart(hearing->execution, &candidate->conflict);
}

bool seen_before(const Hearing *hearing, const Candidate *candidate) {
    const Trial *trial = &hearing->execution->trial;
    // A flag may be a stride too, and one of 0 is meant to make threads meet in global memory.
    const bool is_global_race =
        candidate->kind == CANDIDATE_CONFLICT && candidate->hazard.buffer.space != SPACE_SHARED;
    const bool may_be_unfair = trial->has_sought_sizes && (!trial->tries_flag || is_global_race);
    if (!(trial->is_open && !holds_for_any_size(hearing, candidate)) && !may_be_unfair) return false;
    return !trial->guide || !(is_sought(trial->guide, candidate->hazard.place) ||
                              is_sought(trial->guide, candidate->hazard.second.place));
}

bool sizes_unknown(const Hearing *hearing, const Candidate *candidate) {
    return hearing->execution->trial.is_open && !holds_for_any_size(hearing, candidate);
}
