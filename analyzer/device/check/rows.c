#include "analyzer/device/check/rows.h"

// One index for the whole block, added to a row of its own. An index for each thread may be meant to lead
// from one part of a buffer to another.
static bool picks_element(const AccessEvent *access, const Scalar *first) {
    return first->certainty == UNKNOWN && first->marks & MARK_DATA && !(first->marks & MARK_OPAQUE) &&
           !access->instruction->is_spread && access->instruction->kind != ACCESS_ATOMIC;
}

// A struct is stored one field at a time.
static uint64_t element_bytes(const Instruction *instruction) {
    const IrNode *node = instruction->place.node;
    return (uint64_t)(node->kind == IR_COPY ? node->operand_type->size : instruction->bytes);
}

// The first round of a loop in which all the threads store side by side. One that ends at a size which has no
// part in where the row starts may cover only its edge.
static bool sweeps_row(const Execution *execution, const AccessEvent *access, const Scalar *first) {
    const Machine *machine = execution->machine;
    if (machine->doubt.limiting_sizes & ~first->sizes & ~execution->block_sizes) return false;
    const Instruction *instruction = access->instruction;
    const Scalar *last = value_at(access->address, access->lanes[access->lane_count - 1]);
    return instruction->kind == ACCESS_WRITE && instruction->nest[0].round == 1 && access->lane_count > 1 &&
           access->lane_count == machine->width && first->certainty != UNKNOWN &&
           last->certainty != UNKNOWN &&
           (uint64_t)last->number - (uint64_t)first->number ==
               (access->lane_count - 1) * element_bytes(instruction);
}

bool row_meets(Row *row, const Order *order, const AccessEvent *access, Touch *earlier, Touch *later) {
    const Scalar *first = value_at(access->address, access->lanes[0]);
    const RowUse use = {{access->time, access->lanes[0], 0}, first->number};
    if (!(first->marks & MARK_BLOCK) || access->instruction->is_on_data) return false;
    if (picks_element(access, first)) {
        row->pick = use;
        row->pick.touch.lane = order->execution->machine->ids[0];
    } else if (sweeps_row(order->execution, access, first)) {
        const uint64_t further = (uint64_t)use.start - (uint64_t)row->sweep.start;
        if (row->sweep.touch.time && further && further < element_bytes(access->instruction)) return false;
        row->sweep = use;
        row->last_sweeper = access->lanes[access->lane_count - 1];
    } else {
        return false;
    }
    Touch sweep = row->sweep.touch;
    if (sweep.lane / WARP_LANES == row->pick.touch.lane / WARP_LANES) sweep.lane = row->last_sweeper;
    *earlier = sweep.time < row->pick.touch.time ? sweep : row->pick.touch;
    *later = sweep.time < row->pick.touch.time ? row->pick.touch : sweep;
    return row->pick.start == row->sweep.start &&
           execution_instruction(order->execution, earlier->time)->epoch == order->execution->epoch &&
           order_allows_race(order, *earlier, *later);
}
