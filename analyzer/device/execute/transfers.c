#include "analyzer/device/execute/transfers.h"

#include "analyzer/device/execute/parts.h"
#include "analyzer/device/execute/unseen.h"

// No block has more shared memory than MAX_RANGE_BYTES.
enum { WORD_BYTES = 4, MAX_RANGE_BYTES = 256 * 1024 };

void note_unknown_footprint(Execution *execution, const IrNode *node, const char *name) {
    note_unknown_code(execution, node, node->kind == IR_ASSEMBLY ? GAP_UNKNOWN_PTX : GAP_LIBRARY_CALL, name);
}

static void activate_ranks(Machine *machine, const uint16_t *lanes, int64_t count) {
    LaneSet some = {0};
    for (int64_t rank = 0; rank < count; rank++) lanes_add(&some, lanes[rank]);
    machine_activate(machine, &some);
}

// The lanes take pieces in turn, as a loop that strides over them would.
static void share_out(Execution *execution, const IrNode *node, Value address, int64_t bytes,
                      Transfer transfer) {
    Machine *machine = execution->machine;
    const LaneSet active = machine->active;
    const int64_t count = machine->count;
    g_autofree uint16_t *lanes = g_memdup2(machine->ids, machine->count * sizeof *lanes);
    int64_t piece = WORD_BYTES;
    while (piece < MAX_FOLLOWED_BYTES && piece * count < bytes) piece *= 4;
    transfer.alignment = MIN(transfer.alignment, piece);
    for (int64_t done = 0; done < bytes && !machine->ending;) {
        const guint mark = machine->scratch_used;
        transfer.bytes = MIN(piece, bytes - done);
        const int64_t pieces = MIN(count, (bytes - done) / transfer.bytes);
        activate_ranks(machine, lanes, pieces);
        const Value offsets = machine_temporary(machine);
        for (int64_t rank = 0; rank < pieces; rank++)
            offsets.lanes[lanes[rank]] = scalar_exact(done + rank * piece);
        execute_transfer(execution, node, machine_binary(machine, OP_ADD, &IR_LONG, address, offsets),
                         transfer);
        done += pieces * transfer.bytes;
        machine->scratch_used = mark;
    }
    machine_activate(machine, &active);
}

static void go_through(Execution *execution, const IrNode *node, Value address, int64_t bytes,
                       Transfer transfer) {
    Machine *machine = execution->machine;
    for (int64_t done = 0; done < bytes; done += transfer.bytes) {
        const guint mark = machine->scratch_used;
        transfer.bytes = MIN(MAX_FOLLOWED_BYTES, bytes - done);
        execute_transfer(execution, node, machine_offset(machine, address, done), transfer);
        machine->scratch_used = mark;
    }
}

static void transfer_known(Execution *execution, const IrNode *node, Value address, int64_t bytes,
                           Transfer transfer, bool is_joint) {
    Machine *machine = execution->machine;
    if (bytes > MAX_RANGE_BYTES / (is_joint ? 1 : machine->count)) {
        // Only its bounds are checked.
        transfer.bytes = MIN(bytes, INT32_MAX);
        if (is_joint) activate_ranks(machine, machine->ids, 1);
        execute_transfer(execution, node, address, transfer);
    } else if (is_joint) {
        FOR_EACH_PART(machine, parts, &address)
        share_out(execution, node, value_uniform(parts.scalar), bytes, transfer);
    } else {
        go_through(execution, node, address, bytes, transfer);
    }
}

void transfer_range(Execution *execution, const IrNode *node, Value address, Value bytes, Transfer transfer,
                    bool is_joint) {
    Machine *machine = execution->machine;
    if (!machine->count) return;
    const Region *region = memory_region(machine->memory, machine_first(machine, address).region);
    const UnseenCause cause = transfer.writes ? UNSEEN_CODE : UNSEEN_READ;
    if (region && region->owner == machine) {
        escape_pointer(execution, address, cause);
        return;
    }
    if (!region && transfer.writes) touch_unseen(execution, NULL, UNSEEN_INDEX);
    // A count is to a copy what a bound is to a loop.
    const Narrowing narrowing = narrow_lanes(
        machine, node, machine_binary(machine, OP_GREATER, &IR_LONG, bytes, value_uniform(scalar_exact(0))));
    bool has_unknown = false;
    const Value counts = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *count = value_at(&bytes, lane);
        has_unknown |= count->certainty == UNKNOWN;
        counts.lanes[lane] = scalar_exact(count->certainty == UNKNOWN ? 1 : count->number);
        if (!fingerprint_is_constant(count->fingerprint)) machine->doubt.limiting_sizes |= count->sizes;
    }
    FOR_EACH_PART(machine, parts, &counts)
    transfer_known(execution, node, address, parts.scalar.number, transfer, is_joint);
    widen_lanes(machine, &narrowing);
    if (!has_unknown) return;
    escape_pointer(execution, address, cause);
    // The zeros that follow a short source are written whatever its length.
    if (transfer.writes)
        note_unknown_footprint(execution, node, node->kind == IR_CALL ? node->function->name : "cp.async");
}
