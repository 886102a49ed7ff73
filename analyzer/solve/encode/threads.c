// A thread among the others: its indices, its cooperative groups and its barriers.
#include "analyzer/solve/encode/encoder.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/cuda/limits.h"

const Term *builtin_value(const Encoder *encoder, int64_t number) {
    const Term *const *values[] = {[BUILTIN_THREAD_INDEX] = encoder->trace->thread_index,
                                   [BUILTIN_BLOCK_INDEX] = encoder->trace->block_index,
                                   [BUILTIN_BLOCK_SIZE] = encoder->scene->block,
                                   [BUILTIN_GRID_SIZE] = encoder->scene->grid};
    return values[number / 3][number % 3];
}

const Term *phase_of(const Encoder *encoder, const State *state, Scope scope) {
    const Slot *slot = state_find(state, encoder->phases, scope * IR_ADDRESS.size);
    return slot ? slot->value : encoder->terms->zero;
}

void note_meeting(Encoder *encoder, const IrNode *node, Scope scope) {
    const Meeting meeting = {node, scope, encoder->state.guard, encoder->state.control};
    if (is_live(encoder, &encoder->state)) g_array_append_val(encoder->trace->meetings, meeting);
}

void meet_at(Encoder *encoder, const IrNode *node, Scope scope) {
    note_meeting(encoder, node, scope);
    state_set(&encoder->state,
              (Slot){encoder->phases, scope * IR_ADDRESS.size, &IR_ADDRESS,
                     term_plus(encoder->terms, phase_of(encoder, &encoder->state, scope), 1)});
}

static const Term *volume_of(Terms *terms, const Term *const extents[3]) {
    return term_multiply(terms, term_multiply(terms, extents[0], extents[1]), extents[2]);
}

const Term *rank_within(Terms *terms, const Term *const index[3], const Term *const extents[3]) {
    const Term *rank = terms->zero;
    for (int axis = 2; axis >= 0; axis--)
        rank = term_add(terms, term_multiply(terms, rank, extents[axis]), index[axis]);
    return rank;
}

static const Term *thread_rank(const Encoder *encoder) {
    return rank_within(encoder->terms, encoder->trace->thread_index, encoder->scene->block);
}

static const Term *group_measure(const Encoder *encoder, GroupOperation operation, const Term *group) {
    Terms *terms = encoder->terms;
    const Scene *scene = encoder->scene;
    const Term *threads = volume_of(terms, scene->block), *rank = thread_rank(encoder);
    if (group->constant == GROUP_IS_GRID && operation == GROUP_RANK)
        return term_add(
            terms, rank,
            term_multiply(terms, threads, rank_within(terms, encoder->trace->block_index, scene->grid)));
    if (group->constant == GROUP_IS_GRID)
        return operation == GROUP_SIZE ? term_multiply(terms, threads, volume_of(terms, scene->grid)) : NULL;
    if (group->constant == GROUP_IS_BLOCK)
        return operation > GROUP_SIZE ? NULL : operation == GROUP_RANK ? rank : threads;
    switch (operation) {
    case GROUP_RANK: return term_remainder(terms, rank, group);
    case GROUP_SIZE: return group;
    // A smaller tile may count from another tile.
    case GROUP_META_RANK: return group->constant == WARP_LANES ? term_quotient(terms, rank, group) : NULL;
    default:
        return group->constant == WARP_LANES
                   ? term_quotient(terms, term_plus(terms, threads, WARP_LANES - 1), group)
                   : NULL;
    }
}

const Term *group_call(Encoder *encoder, const IrNode *node, const Term *const *operands) {
    const GroupOperation operation = node->function->model->group;
    if (operation <= GROUP_THIS_GRID)
        return term_number(encoder->terms, operation == GROUP_THIS_BLOCK ? GROUP_IS_BLOCK : GROUP_IS_GRID);
    const Term *group = node->count ? operands[operation == GROUP_PARTITION ? node->count - 1 : 0] : NULL;
    const bool is_known = group && term_is_number(group) && group->constant >= GROUP_IS_GRID &&
                          group->constant <= WARP_LANES &&
                          !(group->constant > 0 && WARP_LANES % group->constant);
    const bool is_tile = is_known && group->constant > 0;
    const bool is_block_sync = is_known && operation == GROUP_SYNC && group->constant == GROUP_IS_BLOCK;
    const bool is_part_of_known =
        operation != GROUP_PARTITION ||
        (is_tile && operands[0] && term_is_number(operands[0]) && operands[0]->low >= 0);
    if (!is_known || !is_part_of_known || (operation >= GROUP_SYNC && !is_tile && !is_block_sync)) {
        give_up(encoder, node, "this group is not modelled");
        return NULL;
    }
    if (operation == GROUP_PARTITION) return group;
    if (operation < GROUP_SYNC)
        return convert_value(encoder, group_measure(encoder, operation, group), &IR_ADDRESS, node->type);
    if (operation == GROUP_SYNC && (is_block_sync || group->constant == WARP_LANES))
        meet_at(encoder, node, is_block_sync ? SCOPE_BLOCK : SCOPE_WARP);
    return NULL;
}
