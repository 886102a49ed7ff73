#include "analyzer/eval/cycles.h"

enum { MAX_FIELDS = 4 };

typedef struct {
    uint32_t slot;
    uint64_t created_at; // Of its variable.
    Cell cell;
} Cycle;

static bool is_exact(const Cell *cell) {
    return !cell->value.lanes && cell->value.one.certainty == EXACT && !cell->is_real;
}

GArray *cycles_note(Machine *machine) {
    GArray *cycles = g_array_new(false, false, sizeof(Cycle));
    for (uint32_t slot = 0; slot < machine->frame->function->slot_count; slot++) {
        const Region *region = machine->frame->slots[slot];
        for (uint32_t i = 0; region && region->cell_count <= MAX_FIELDS && i < region->cell_count; i++) {
            const Cycle cycle = {slot, region->created_at, region->cells[i]};
            if (is_exact(&cycle.cell)) g_array_append_val(cycles, cycle);
        }
    }
    return cycles;
}

static Cell *cell_of(const Machine *machine, const Cycle *cycle) {
    const Region *region = machine->frame->slots[cycle->slot];
    return region && region->created_at == cycle->created_at
               ? region_find(region, cycle->cell.key, cycle->cell.size)
               : NULL;
}

void cycles_confirm(const Machine *machine, GArray *cycles) {
    for (guint i = cycles->len; i-- > 0;) {
        const Cycle *cycle = &g_array_index(cycles, Cycle, i);
        const Cell *now = cell_of(machine, cycle);
        if (!now || !is_exact(now) || now->changed_at == cycle->cell.changed_at ||
            !scalar_same(&now->value.one, &cycle->cell.value.one))
            g_array_remove_index_fast(cycles, i);
    }
}

void cycles_restore(Machine *machine, const GArray *cycles) {
    for (guint i = 0; i < cycles->len; i++) {
        const Cycle *cycle = &g_array_index(cycles, Cycle, i);
        Cell *cell = cell_of(machine, cycle);
        if (!cell || cell->value.lanes) continue;
        cell->value.one = cycle->cell.value.one;
        cell->value.one.marks |= MARK_ROUND | MARK_UNEVEN;
    }
}
