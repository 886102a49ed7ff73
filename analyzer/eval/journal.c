// A lane whose condition is unknown runs both sides. The journal keeps the values that its variables had,
// so that the second side starts afresh, and what differs afterwards becomes unknown.
#include "analyzer/eval/machine.h"
#include "analyzer/eval/operators.h"

typedef struct {
    uint32_t region;
    uint64_t created_at;
    Cell cell;
} Entry;

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->cell.value.lanes);
}

guint journal_open(Machine *machine) {
    if (!machine->journal) {
        machine->journal = g_array_new(false, false, sizeof(Entry));
        g_array_set_clear_func(machine->journal, clear_entry);
    }
    machine->open_forks++;
    machine->forked_at = ++machine->memory->clock;
    return machine->journal->len;
}

void journal_close(Machine *machine) {
    if (--machine->open_forks == 0) g_array_set_size(machine->journal, 0);
}

void journal_note(Machine *machine, const Region *region, const Cell *cell) {
    if (!machine->open_forks || region->created_at > machine->forked_at ||
        cell->changed_at > machine->forked_at)
        return;
    Entry entry = {region->id, region->created_at, *cell};
    if (cell->value.lanes)
        entry.cell.value.lanes = g_memdup2(cell->value.lanes, machine->width * sizeof(Scalar));
    machine->steps += cell->value.lanes ? 4 * machine->width : 1;
    g_array_append_val(machine->journal, entry);
}

Scalar *cell_spread(const Machine *machine, Cell *cell) {
    if (!cell->value.lanes) {
        cell->value.lanes = g_new(Scalar, machine->width);
        for (uint32_t lane = 0; lane < machine->width; lane++) cell->value.lanes[lane] = cell->value.one;
        cell->value.one = scalar_exact(0);
    }
    return cell->value.lanes;
}

// The cell that an entry is about, unless its variable has gone.
static Cell *cell_of(const Machine *machine, const Entry *entry) {
    const Region *region = memory_region(machine->memory, entry->region);
    return region->created_at == entry->created_at ? region_find(region, entry->cell.key, entry->cell.size)
                                                   : NULL;
}

void journal_undo(Machine *machine, guint since, const LaneSet *lanes) {
    machine->forked_at = ++machine->memory->clock;
    for (guint i = machine->journal->len; i-- > since;) {
        const Entry entry = g_array_index(machine->journal, Entry, i);
        Cell *cell = cell_of(machine, &entry);
        if (!cell) continue;
        journal_note(machine, memory_region(machine->memory, entry.region), cell);
        cell->changed_at = ++machine->memory->clock;
        Scalar *values = cell_spread(machine, cell);
        for (uint32_t lane = 0; lane < machine->width; lane++)
            if (lanes_have(lanes, lane)) values[lane] = *value_at(&entry.cell.value, lane);
        machine->steps += machine->width;
    }
}

void journal_blend(Machine *machine, guint since, const LaneSet *lanes, unsigned marks) {
    for (guint i = since; i < machine->journal->len; i++) {
        const Entry *entry = &g_array_index(machine->journal, Entry, i);
        Cell *cell = cell_of(machine, entry);
        if (!cell) continue;
        Scalar *values = cell_spread(machine, cell);
        for (uint32_t lane = 0; lane < machine->width; lane++)
            if (lanes_have(lanes, lane))
                values[lane] = scalar_either(&values[lane], value_at(&entry->cell.value, lane), lane,
                                             MARK_OPAQUE | marks);
        machine->steps += machine->width;
    }
}

void maybe_jump_note(Machine *machine, MaybeJump *jump, guint since, const LaneSet *lanes) {
    if (!jump->is_open) {
        *jump = (MaybeJump){.since = since, .is_open = true};
        machine->open_forks++;
    }
    jump->since = MIN(jump->since, since);
    lanes_unite(&jump->lanes, lanes);
}

void maybe_jump_land(Machine *machine, MaybeJump *jump) {
    if (!jump->is_open) return;
    jump->is_open = false;
    journal_blend(machine, jump->since, &jump->lanes, 0);
    journal_close(machine);
}
