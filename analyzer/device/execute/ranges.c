#include "analyzer/device/execute/ranges.h"

#include "analyzer/device/execute/accesses.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/ir/query.h"

// What one call may cost: the scalars that are moved one by one, and the bytes that are followed, in all
// lanes.
enum { MAX_MOVED_SCALARS = 4096, MAX_RANGE_BYTES = 64 * 1024, MAX_LENGTHS = 8 };

static const IrType BYTE = {.kind = TYPE_INTEGER, .name = "unsigned char", .size = 1};

static Region *region_at(const Machine *machine, Value address) {
    return memory_region(machine->memory, machine_first(machine, address).region);
}

static bool is_own(const Machine *machine, Value address) {
    const Region *region = region_at(machine, address);
    return region && region->owner == machine;
}

// An overrun is told as one access.
static bool is_inside(Machine *machine, Value address, int64_t bytes) {
    const Region *region = region_at(machine, address);
    if (!region || region->owner) return false;
    const Area *area = storage_area(&((Execution *)machine->context)->storage, region->id);
    FOR_EACH_LANE(machine, lane)
    if (area_excludes(area, value_at(&address, lane), bytes)) return false;
    return !area->is_read_only;
}

void touch_range(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes) {
    if (bytes <= MAX_FOLLOWED_BYTES || bytes > MAX_RANGE_BYTES / MAX(machine->count, 1) ||
        !is_inside(machine, address, bytes)) {
        execute_touch(machine, node, address, bytes, writes);
        return;
    }
    for (int64_t offset = 0; offset < bytes; offset += MAX_FOLLOWED_BYTES) {
        const guint mark = machine->scratch_used;
        execute_touch(machine, node, machine_offset(machine, address, offset),
                      MIN(bytes - offset, MAX_FOLLOWED_BYTES), writes);
        machine->scratch_used = mark;
    }
}

// One byte of a range whose values are forgotten, for the checkers to see.
static void touch_byte(Machine *machine, const IrNode *node, Value address, bool writes) {
    if (!is_own(machine, address))
        execute_touch(machine, node, address, 1, writes);
    else if (writes)
        machine_store(machine, node, address, &BYTE, machine_opaque(machine));
    else
        machine_load(machine, node, address, &BYTE);
}

static void touch_ends(Execution *execution, const IrNode *node, Value address, Value bytes, bool writes) {
    Machine *machine = execution->machine;
    touch_byte(machine, node, address, writes);
    touch_byte(machine, node,
               machine_offset(machine, machine_binary(machine, OP_ADD, &IR_LONG, address, bytes), -1),
               writes);
    escape_pointer(execution, address, writes ? UNSEEN_CODE : UNSEEN_READ);
}

static void touch_whole(Execution *execution, const IrNode *node, Value address, int64_t bytes, bool writes) {
    if (is_own(execution->machine, address))
        touch_ends(execution, node, address, value_uniform(scalar_exact(bytes)), writes);
    else
        touch_range(execution->machine, node, address, bytes, writes);
}

// What the target points to before it becomes `void *`, if the range can be moved as so many of those.
static const IrType *unit_of(const Machine *machine, const IrNode *target, int64_t bytes) {
    const IrType *pointer = ir_without_conversions(target)->type;
    const IrType *unit = pointer->kind == TYPE_POINTER ? pointer->element : &IR_VOID;
    while (unit->kind == TYPE_ARRAY) unit = unit->element;
    if (!unit->size || bytes % unit->size || (ir_is_aggregate(unit) && !unit->leaves)) return NULL;
    return bytes / unit->size <= MAX_MOVED_SCALARS / (MAX(unit->leaf_count, 1) * machine->count) ? unit
                                                                                                 : NULL;
}

static void move_exactly(Execution *execution, const IrNode *node, const Value *operands, int64_t bytes) {
    Machine *machine = execution->machine;
    const bool copies = node->function->model->source;
    const bool is_simple = copies ? region_at(machine, operands[0]) != region_at(machine, operands[1])
                                  : !operands[1].lanes && scalar_is(operands[1].one, 0);
    const IrType *unit = is_simple ? unit_of(machine, node->children[0], bytes) : NULL;
    if (!unit && copies) touch_whole(execution, node, operands[1], bytes, false);
    if (!unit) touch_whole(execution, node, operands[0], bytes, true);
    for (int64_t offset = 0; unit && offset < bytes; offset += unit->size) {
        const guint mark = machine->scratch_used;
        const Value to = machine_offset(machine, operands[0], offset);
        if (copies)
            machine_copy(machine, node, to, machine_offset(machine, operands[1], offset), unit);
        else if (ir_is_aggregate(unit))
            machine_zero(machine, node, to, unit);
        else
            machine_store(machine, node, to, unit, value_uniform(scalar_exact(0)));
        machine->scratch_used = mark;
    }
}

// The length follows from sizes or from data, so the range's end must carry that.
static void move_roughly(Execution *execution, const IrNode *node, const Value *operands, Value bytes) {
    Machine *machine = execution->machine;
    const Doubt doubt = machine->doubt;
    const Question question = {.test = node, .branch = node, .has_preference = true, .preferred = true};
    const Split split =
        split_lanes(machine, machine_unary(machine, OP_CONVERT, &IR_SIZE, &IR_BOOL, bytes), &question);
    machine_activate(machine, &split.yes);
    if (machine->count && node->function->model->source)
        touch_ends(execution, node, operands[1], bytes, false);
    if (machine->count) touch_ends(execution, node, operands[0], bytes, true);
    machine->doubt = doubt;
}

Value execute_copy_or_fill(Execution *execution, const IrNode *node, const Value *operands) {
    Machine *machine = execution->machine;
    const LaneSet active = machine->active;
    // The copy may change the very cells that its operands were read from.
    const Value kept[] = {machine_keep(machine, operands[0]), machine_keep(machine, operands[1]),
                          machine_keep(machine, operands[2])};
    const Value *bytes = &kept[2];
    for (int lengths = 0; machine->count; lengths++) {
        const Scalar length = machine_first(machine, *bytes);
        if (length.certainty != EXACT || length.marks & MARK_GUESS || length.number < 0 ||
            lengths == MAX_LENGTHS) {
            move_roughly(execution, node, kept, *bytes);
            break;
        }
        LaneSet alike = {0};
        LaneSet rest = {0};
        FOR_EACH_LANE(machine, lane)
        lanes_add(scalar_is(*value_at(bytes, lane), length.number) ? &alike : &rest, lane);
        machine_activate(machine, &alike);
        if (length.number) move_exactly(execution, node, kept, length.number);
        machine_activate(machine, &rest);
    }
    machine_activate(machine, &active);
    return kept[0];
}
