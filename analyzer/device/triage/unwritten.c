// Excuses for a read of shared memory that no thread was seen to write.
#include "analyzer/device/triage/excuses.h"

bool unused_value(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return !candidate->hazard.use && !unwritten_is_explained(&candidate->unwritten) &&
           !unwritten_is_guarded(candidate);
}

bool written_by_other_side(const Hearing *hearing, const Candidate *candidate) {
    for (guint i = 0; i < hearing->candidates->len; i++) {
        const Candidate *other = hearing->candidates->pdata[i];
        if (other->kind == CANDIDATE_CONFLICT && other->conflict.ordering >= ORDER_POSSIBLE &&
            other->conflict.is_reversed && other->hazard.buffer.id == candidate->hazard.buffer.id &&
            execution_instruction(hearing->execution, other->conflict.earlier)->place.node ==
                candidate->hazard.place.node)
            return true;
    }
    return false;
}

bool skipped_writes(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->unwritten.unseen & UNSEEN_ROUNDS;
}

bool written_at_unknown_index(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->unwritten.unseen & UNSEEN_INDEX;
}

bool written_out_of_sight(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return unwritten_is_explained(&candidate->unwritten);
}

bool guard_may_skip_read(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return unwritten_is_guarded(candidate);
}

// With a block of another shape, the threads that fill the array might have covered this too.
bool other_block_may_fill(const Hearing *hearing, const Candidate *candidate) {
    const uint32_t block_sizes = hearing->execution->block_sizes;
    const bool grows_with_block = candidate->hazard.buffer.size.sizes & block_sizes & ~GUESSED_SIZE;
    return block_sizes && !grows_with_block && candidate->unwritten.was_written &&
           !candidate->unwritten.is_update;
}
