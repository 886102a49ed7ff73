// Excuses for two accesses that nothing is known to order.
#include "analyzer/device/triage/excuses.h"

#include "analyzer/ir/query.h"

typedef struct {
    const Instruction *first, *second;
    const Instruction *write, *other; // The later one that writes, and the other.
    const ConflictEvidence *evidence;
    bool is_shared, is_across_blocks;
    bool is_tally;   // Nobody counts, or gathers, what can happen only once, so its guard is no excuse.
    bool is_awaited; // Its guard is the wait for a flag or a lock, which every thread gets past.
} Pair;

static Pair pair_of(const Hearing *hearing, const Candidate *candidate) {
    const ConflictEvidence *evidence = &candidate->conflict;
    const Instruction *first = execution_instruction(hearing->execution, evidence->earlier);
    const Instruction *second = execution_instruction(hearing->execution, evidence->later);
    const bool writes_last = second->kind != ACCESS_READ;
    return (Pair){
        first,
        second,
        writes_last ? second : first,
        writes_last ? first : second,
        evidence,
        candidate->hazard.buffer.space == SPACE_SHARED,
        first->block != second->block,
        hearing->execution->trial.samples ||
            (first->is_tally && first->place.node == second->place.node && first->block == second->block),
        candidate->hazard.ordering.is_awaited};
}

bool made_up_data(const Hearing *hearing, const Candidate *candidate) {
    const Samples *samples = hearing->execution->trial.samples;
    if (!samples || candidate->kind != CANDIDATE_CONFLICT) return samples;
    const Pair pair = pair_of(hearing, candidate);
    const OpenUpdate *update = &samples->update;
    if (pair.first->is_on_data || pair.second->is_on_data) return true;
    if (update->rival)
        return pair.first->place.node != update->rival || pair.second->place.node != update->node;
    const bool peeks = pair.write->place.node == update->node && pair.write->kind == ACCESS_ATOMIC &&
                       pair.other->kind == ACCESS_READ;
    return !peeks && !pair.evidence->loses_update;
}

typedef struct {
    const IrField *field;
    bool is_found;
} FieldSearch;

static void find_use_of_copy(const IrNode *node, void *context) {
    FieldSearch *search = context;
    search->is_found |=
        node->kind == IR_FIELD && node->field == search->field && node->children[0]->kind != IR_INDEX;
}

// `Body other = bodies[j]` reads every field.
bool unused_field(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    const IrNode *copy = pair.other->place.node;
    const IrNode *store = pair.write->place.node;
    if (pair.is_shared || pair.other->kind != ACCESS_READ || copy->kind != IR_COPY ||
        !ir_is_local(copy->children[0]) || (store->kind != IR_STORE && store->kind != IR_UPDATE) ||
        store->children[0]->kind != IR_FIELD)
        return false;
    FieldSearch search = {store->children[0]->field, false};
    const GPtrArray *functions = hearing->execution->trial.profile->functions;
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->body) ir_walk(function->body, find_use_of_copy, &search);
    }
    return !search.is_found;
}

// Branches are run one after the other, which is no order that could happen if they wait for each other.
bool threads_out_of_step(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.is_out_of_step;
}

bool call_may_order(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.maybe_barrier;
}

// Blocks are told apart only if the kernel tells them apart, or there are surely several.
static bool is_surely_split(const Trial *trial, int axis) {
    return trial->grid[axis].number > 1 &&
           (trial->grid[axis].certainty == EXACT || trial->profile->uses_block_axis[axis]);
}

// An extent that the host works out is meant to be more than 1. One that it merely passes on need not be.
static bool is_worked_out(const Trial *trial, int axis) {
    const Scalar extent = trial->launch->grid[axis];
    return extent.term && !symbols_leaf(trial->host->symbols, extent);
}

bool single_block(const Hearing *hearing, const Candidate *candidate) {
    const Trial *trial = &hearing->execution->trial;
    bool is_split = false, are_apart = false;
    for (int axis = 0; axis < 3; axis++) {
        is_split |= is_surely_split(trial, axis);
        are_apart |= trial->block_index[0][axis].number != trial->block_index[1][axis].number &&
                     (is_surely_split(trial, axis) || is_worked_out(trial, axis));
    }
    return !(is_split && are_apart) && pair_of(hearing, candidate).is_across_blocks;
}

bool handed_over(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.ordering == ORDER_SURE;
}

bool needs_no_fence(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.ordering == ORDER_IN_PRACTICE;
}

bool may_be_handed_over(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.ordering == ORDER_POSSIBLE;
}

static bool may_signal(const Instruction *instruction) {
    return instruction->is_volatile || instruction->atomic.operation;
}

bool fenced_flag(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return pair.evidence->fenced && may_signal(pair.other) && !candidate->hazard.ordering.fault &&
           (!pair.is_shared || (!pair.write->is_spread && !pair.other->is_spread));
}

bool may_store_same_value(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.may_be_same_value;
}

bool raised_flag(const Hearing *hearing, const Candidate *candidate) {
    return candidate->conflict.raises_flag && !candidate->hazard.ordering.fault &&
           !pair_of(hearing, candidate).is_shared;
}

// As in a search for shortest paths.
bool improves_own_element(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return !pair.is_shared && !pair.is_awaited && pair.write->is_on_data && pair.write->is_spread &&
           pair.first->kind != pair.second->kind;
}

// A guard on sizes alone lets the same threads through in every block.
static bool is_alike_in_every_block(const Pair *pair, const Hazard *hazard) {
    return pair->is_across_blocks && !hazard->is_block_local &&
           pair->first->place.node == pair->second->place.node && !pair->first->is_forked &&
           !pair->first->is_on_data && !pair->second->is_forked && !pair->second->is_on_data;
}

bool guard_may_pick_one(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return !pair.is_tally && !pair.is_awaited && pair.first->may_be_few && pair.second->may_be_few &&
           !is_alike_in_every_block(&pair, &candidate->hazard) &&
           (pair.write->is_contended || pair.first->place.node == pair.second->place.node ||
            pair.is_across_blocks);
}

// In shared memory that takes two tests of the threads' own elements, which a run on sample data then looks
// into.
bool data_may_separate(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return !pair.is_tally && !pair.is_awaited && pair.first->is_on_data && pair.second->is_on_data &&
           (!pair.is_shared || are_guarded_apart(pair.first, pair.second));
}

// As in a segmented scan, where the data keeps the first lanes of each segment from reaching into the one
// before.
bool guard_may_exclude_edge(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    const Instruction *both[] = {pair.first, pair.second};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
        if (both[i]->data_branch && both[i]->is_spread && both[!i]->is_spread &&
            2 * pair.evidence->meetings <= both[i]->lane_count)
            return true;
    return false;
}

// As in `if (k == top) field[k + 1] = 0`, where no thread may have the k beyond.
bool guard_may_pick_edge(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return !pair.is_shared && !pair.is_across_blocks && pair.write->is_singled_out && pair.write->is_spread &&
           pair.other->is_spread;
}

static const char *array_name_in(const Instruction *instruction) {
    const IrNode *node = instruction->place.node;
    return node->count ? ir_name_of(node->children[0]) : NULL;
}

// Arrays that are cut from one buffer, and that one loop goes through, meet only where its count exceeds
// their length.
bool data_may_fit_slices(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return buffer_is_dynamic_shared(&candidate->hazard.buffer) && pair.first->is_on_data &&
           pair.second->is_on_data && pair.first->nest[0].loop &&
           pair.first->nest[0].loop == pair.second->nest[0].loop &&
           g_strcmp0(array_name_in(pair.first), array_name_in(pair.second)) != 0;
}

bool peeks_before_atomic(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    const Instruction *write = pair.write;
    if (write->kind != ACCESS_ATOMIC || pair.other->kind != ACCESS_READ || candidate->hazard.ordering.fault)
        return false;
    if (!pair.is_shared) return write->only_signals || pair.other->is_volatile;
    const AtomicOperation operation = write->atomic.operation;
    return (operation == ATOMIC_COMPARE ||
            (operation == ATOMIC_EXCHANGE && pair.other->nest[0].round && pair.evidence->fenced) ||
            (write == pair.second && write->is_on_data));
}

bool threads_may_be_fewer(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    return hearing->execution->block_sizes && pair.first == pair.second && !pair.is_shared;
}

// The member that an access names, or that holds the array which it indexes; NULL for none.
static const IrField *member_of(const Instruction *instruction) {
    const IrNode *node = instruction->place.node;
    if (node->kind != IR_LOAD && node->kind != IR_STORE && node->kind != IR_UPDATE) return NULL;
    const IrNode *address = ir_without_conversions(node->children[0]);
    while (address->kind == IR_INDEX) address = ir_without_conversions(address->children[0]);
    return address->kind == IR_FIELD ? address->field : NULL;
}

// Two members meet only where an index runs out of the one and into the other.
bool member_may_fit_block(const Hearing *hearing, const Candidate *candidate) {
    const Pair pair = pair_of(hearing, candidate);
    const IrField *first = member_of(pair.first), *second = member_of(pair.second);
    return hearing->execution->block_sizes && first && second && first->offset != second->offset;
}
