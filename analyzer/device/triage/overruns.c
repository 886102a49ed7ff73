// Excuses for an access outside its buffer.
#include "analyzer/device/triage/excuses.h"

// No buffer is this large, so such an element is an unsigned index that went below zero.
static const int64_t WRAPPED_ELEMENT = ((int64_t)1 << 32) - ((int64_t)1 << 24);

bool index_from_data(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->overrun.address.marks & (MARK_DATA | MARK_OPAQUE);
}

bool faulty_index(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->overrun.address.suspicion;
}

// As for `is_needed ? bytes : 0`, or for a size that was set to 0 to get past a check.
bool empty_by_choice(const Hearing *hearing, const Candidate *candidate) {
    const HostView *host = hearing->execution->trial.host;
    const Buffer *buffer = &candidate->hazard.buffer;
    const Region *region = memory_region(host->memory, buffer->id);
    return region && !space_is_private(buffer->space) && !buffer->size.number &&
           (region->size.marks & MARK_CHOSEN || buffer->size.sizes & symbols_zero_bits(host->symbols));
}

bool guessed_index(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->overrun.address.marks & MARK_GUESS;
}

bool guard_may_limit_index(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    const Doubt *doubt = &candidate->doubt;
    if (candidate->overrun.is_inevitable) return false;
    if (!candidate->overrun.is_per_block) return doubt->forked || doubt->guessed;
    return (doubt->forked && doubt->may_be_few) ||
           (doubt->guessed && (candidate->hazard.first.round > 1 || doubt->on_data));
}

// No size can mend an index that is below zero by itself.
static bool is_before_start(const Hearing *hearing, const Candidate *candidate) {
    const Scalar *address = &candidate->overrun.address;
    const int64_t element = address->number / candidate->hazard.first.bytes;
    return (address->number < 0 || (element >= WRAPPED_ELEMENT && element <= UINT32_MAX)) &&
           address->certainty == EXACT && !candidate->doubt.limiting_sizes &&
           !hearing->execution->block_sizes;
}

// The block's shape is open, and the buffer doesn't grow with it. Whether that is the kernel's fault shows
// when other shapes are tried.
static bool is_up_to_shape(const Hearing *hearing, const Candidate *candidate) {
    const uint32_t block_sizes = hearing->execution->block_sizes;
    return block_sizes && !(candidate->overrun.address.marks & MARK_BLOCK) &&
           !(candidate->hazard.buffer.size.sizes & block_sizes & ~GUESSED_SIZE);
}

bool overrun_rests_on_shape(const Hearing *hearing, const Candidate *candidate) {
    return is_up_to_shape(hearing, candidate) && candidate->hazard.buffer.size.certainty == EXACT &&
           !(candidate->overrun.sizes & ~hearing->execution->block_sizes);
}

bool other_block_may_fit(const Hearing *hearing, const Candidate *candidate) {
    return is_up_to_shape(hearing, candidate) &&
           !(overrun_rests_on_shape(hearing, candidate) && candidate->overrun.is_per_block);
}

static bool is_up_to_sizes(const Hearing *hearing, const Candidate *candidate) {
    return !is_before_start(hearing, candidate) && !is_up_to_shape(hearing, candidate);
}

static int count_constant_factors(const IrNode *size) {
    size = ir_without_conversions(size);
    if (size->kind == IR_BINARY && size->op == OP_MULTIPLY)
        return count_constant_factors(size->children[0]) + count_constant_factors(size->children[1]);
    return size->kind == IR_INTEGER && size->number > 1;
}

// In `rows * WIDTH * sizeof(float)`, the constant may be the most that another size is allowed to be.
bool size_may_be_capped(const Hearing *hearing, const Candidate *candidate) {
    const Buffer *buffer = &candidate->hazard.buffer;
    const IrNode *size = buffer->provenance.size_argument;
    return is_up_to_sizes(hearing, candidate) && !hearing->execution->trial.is_at_limit && size &&
           count_constant_factors(size) > 1 &&
           candidate->overrun.sizes & ~buffer->size.sizes & ~hearing->execution->block_sizes &
               ~symbols_gpu_bits(hearing->execution->trial.host->symbols);
}

// A number that only says where the kernel's slice starts, such as a rank, has a range that is out of sight.
static bool starts_at_unseen_index(const Trial *trial, const Buffer *buffer) {
    uint32_t starts = 0;
    uint32_t lengths = buffer->size.sizes | trial->grid[0].sizes;
    for (uint32_t i = 0; i < trial->fact->argument_count; i++) {
        const Argument *argument = &trial->fact->arguments[i];
        if (!argument->value.region)
            lengths |= argument->value.sizes;
        else if (argument->buffer.id == buffer->id)
            starts |= argument->value.sizes;
    }
    return starts & ~lengths;
}

bool sizes_kept_in_step(const Hearing *hearing, const Candidate *candidate) {
    const Execution *execution = hearing->execution;
    const Buffer *buffer = &candidate->hazard.buffer;
    const uint32_t sizes = candidate->overrun.sizes;
    return is_up_to_sizes(hearing, candidate) && !execution->trial.is_replay &&
           (sizes & GUESSED_SIZE || starts_at_unseen_index(&execution->trial, buffer) ||
            !sizes_are_comparable(execution->trial.host->symbols, sizes & ~execution->block_sizes,
                                  candidate->overrun.address.number,
                                  buffer->size.sizes & ~execution->block_sizes, buffer->size.number));
}

bool smaller_block_may_fit(const Hearing *hearing, const Candidate *candidate) {
    const Buffer *buffer = &candidate->hazard.buffer;
    const uint32_t block_sizes = hearing->execution->block_sizes;
    // One thread may also go through an element for each of the block's.
    const bool grows_with_block = candidate->hazard.first.lane > 0 || candidate->overrun.sizes & block_sizes;
    return block_sizes && space_is_private(buffer->space) && grows_with_block &&
           !candidate->overrun.is_inevitable && buffer->size.certainty == EXACT && buffer->size.number > 0;
}
