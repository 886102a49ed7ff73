#include "analyzer/device/execute/parts.h"

bool parts_advance(Parts *parts) {
    Machine *machine = parts->machine;
    if (!lanes_any(&parts->left) || machine->ending) {
        machine_activate(machine, &parts->active);
        return false;
    }
    machine_activate(machine, &parts->left);
    parts->scalar = machine_first(machine, *parts->value);
    LaneSet alike = parts->value->lanes ? (LaneSet){0} : parts->left;
    for (uint32_t i = 0; parts->value->lanes && i < machine->count; i++)
        if (scalar_same(&parts->value->lanes[machine->ids[i]], &parts->scalar))
            lanes_add(&alike, machine->ids[i]);
    lanes_remove(&parts->left, &alike);
    machine_activate(machine, &alike);
    return true;
}

Narrowing narrow_lanes(Machine *machine, const IrNode *node, Value condition) {
    Narrowing narrowing = {machine->active, machine->doubt, false};
    const Question question = {.test = node, .branch = node, .has_preference = true, .preferred = true};
    const Split split = split_lanes(machine, condition, &question);
    narrowing.is_sure = !split.has_fork && !split.is_doubtful;
    machine_activate(machine, &split.yes);
    return narrowing;
}

void widen_lanes(Machine *machine, const Narrowing *narrowing) {
    machine->doubt = narrowing->doubt;
    machine_activate(machine, &narrowing->active);
}
