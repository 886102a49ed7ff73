#include "analyzer/device/check/scatters.h"

#include "analyzer/device/check/bins.h"
#include "analyzer/device/check/spans.h"

// An index that comes from data may be any element from its base up to the next base that other lanes use.
// Where each lane has a base of its own, as in `slots[threadIdx.x * 4 + data]`, it stays in its own part.
bool scatter_of(const Machine *machine, const AccessEvent *access, Scatter *found) {
    const Scalar first = machine_first(machine, *access->address);
    if (first.certainty != UNKNOWN || !(first.marks & MARK_DATA) || first.number < 0) return false;
    Scatter scatter = {{access->time, machine->ids[0], 0}, access->region, first.number, INT64_MAX};
    FOR_EACH_LANE(machine, lane) {
        const int64_t base = value_at(access->address, lane)->number;
        if (base == scatter.start) scatter.touch.lane = (uint16_t)lane;
        if (base > scatter.start) scatter.end = MIN(scatter.end, base);
    }
    if (scatter.touch.lane == machine->ids[0] && (machine->count > 1 || scatter.start)) return false;
    const int64_t span = access_span(machine, access->instruction);
    if (span < MAX_SCANNED_BYTES && scatter.start < MAX_SCANNED_BYTES)
        scatter.end = MIN(scatter.end, scatter.start + span + access->instruction->bytes);
    *found = scatter;
    return true;
}

// Where more updates than there are elements each pick one by their data, two must pick the same. And bins
// are there to be shared.
bool scatter_must_collide(const Execution *execution, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    const Area *area = access->area;
    const Scalar *first = value_at(access->address, access->lanes[0]);
    if (first->certainty != UNKNOWN || instruction->may_be_few || access->lane_count < 2) return false;
    for (uint32_t i = 1; i < access->lane_count; i++) {
        const Scalar *other = value_at(access->address, access->lanes[i]);
        if (other->number != first->number || other->fingerprint == first->fingerprint) return false;
    }
    if (first->marks & (area->is_shared ? MARK_DATA : MARK_OWN_DATA) &&
        update_picks_bin(execution->machine->frame->function, instruction->place.node))
        return true;
    const int64_t elements = area->buffer.size.number / instruction->bytes;
    if (area->buffer.size.certainty != EXACT ||
        (access->lane_count <= elements && (!(first->marks & MARK_OWN_DATA) || first->marks & MARK_OPAQUE)))
        return false;
    const Amount *grid = execution->trial.fact->grid;
    const bool counts_blocks = !area->is_shared && execution->block_number == 0 && amounts_are_exact(grid);
    const int64_t updates = saturating_product(access->lane_count * MAX(instruction->nest[0].round, 1),
                                               counts_blocks ? MAX(amounts_product(grid) - 1, 1) : 1);
    return updates > elements;
}
