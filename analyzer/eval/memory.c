#include "analyzer/eval/memory.h"

#include <string.h>

static void region_free(void *data) {
    Region *region = data;
    if (!region) return;
    region_forget_all(region);
    g_free(region->cells);
    g_free(region);
}

Memory *memory_new(void) {
    Memory *memory = g_new(Memory, 1);
    *memory = (Memory){g_ptr_array_new_with_free_func(region_free),
                       g_array_new(false, false, sizeof(uint32_t)), g_hash_table_new(NULL, NULL), NULL, 1};
    g_ptr_array_add(memory->regions, NULL);
    return memory;
}

void memory_free(Memory *memory) {
    g_ptr_array_unref(memory->regions);
    g_array_unref(memory->free_ids);
    g_hash_table_unref(memory->globals);
    g_free(memory);
}

Region *memory_allocate(Memory *memory, MemorySpace space, Scalar size) {
    Region *region = g_new(Region, 1);
    *region =
        (Region){.id = memory->regions->len, .space = space, .size = size, .created_at = ++memory->clock};
    g_ptr_array_add(memory->regions, region);
    return region;
}

Region *memory_reuse(Memory *memory, MemorySpace space, Scalar size) {
    if (!memory->free_ids->len) return memory_allocate(memory, space, size);
    Region *region =
        memory_region(memory, g_array_index(memory->free_ids, uint32_t, --memory->free_ids->len));
    *region = (Region){.id = region->id,
                       .space = space,
                       .size = size,
                       .cells = region->cells,
                       .cell_room = region->cell_room,
                       .created_at = ++memory->clock};
    return region;
}

static void unlink_region(Memory *memory, Region *region) {
    if (region->newer) region->newer->older = region->older;
    if (region->older) region->older->newer = region->newer;
    if (memory->newest == region) memory->newest = region->older;
    region->newer = region->older = NULL;
}

uint64_t memory_note_change(Memory *memory, Region *region) {
    if (memory->newest != region) {
        unlink_region(memory, region);
        region->older = memory->newest;
        if (memory->newest) memory->newest->newer = region;
        memory->newest = region;
    }
    return region->changed_at = ++memory->clock;
}

Region *memory_global(Memory *memory, const IrVariable *variable) {
    static const MemorySpace SPACES[] = {
        [STORAGE_HOST] = SPACE_PAGEABLE,     [STORAGE_DEVICE] = SPACE_DEVICE,
        [STORAGE_CONSTANT] = SPACE_CONSTANT, [STORAGE_MANAGED] = SPACE_MANAGED,
        [STORAGE_SHARED] = SPACE_SHARED,     [STORAGE_DYNAMIC_SHARED] = SPACE_SHARED};
    Region *region = g_hash_table_lookup(memory->globals, variable);
    if (region) return region;
    region = memory_allocate(memory, SPACES[variable->storage],
                             variable->type->size ? scalar_exact(variable->type->size) : size_unknown());
    region->provenance = (Provenance){.name = variable->name, .variable = variable};
    region->created_at = 0;
    g_hash_table_insert(memory->globals, (void *)variable, region);
    return region;
}

void memory_discard(Memory *memory, Region *region) {
    region_forget_all(region);
    unlink_region(memory, region);
    region->changed_at = 0;
    // The host may keep a pointer to a variable that has gone, if its address was ever taken.
    const IrVariable *variable = region->provenance.variable;
    if (region->space == SPACE_LOCAL || !variable || !variable->is_exposed)
        g_array_append_val(memory->free_ids, region->id);
}

void memory_escape(Memory *memory, Region *region, bool is_changed, bool is_lent) {
    g_autoptr(GArray) pointed = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0; i < region->cell_count; i++)
        if (region->cells[i].value.one.region) g_array_append_val(pointed, region->cells[i].value.one.region);
    const bool is_new = !region->escaped;
    region->escaped = true;
    region->provenance.is_lent |= is_lent;
    if (is_changed) region_forget_all(region);
    for (guint i = 0; (is_new || is_changed) && i < pointed->len; i++) {
        Region *inner = memory_region(memory, g_array_index(pointed, uint32_t, i));
        // A constant table may still hold the address of a variable that is then assigned through it.
        memory_escape(memory, inner, is_changed || (inner->owner && inner->provenance.name), is_lent);
    }
}

// The first cell that ends after `key`.
static uint32_t first_reaching(const Region *region, int64_t key) {
    uint32_t low = 0;
    uint32_t high = region->cell_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (region->cells[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && (uint64_t)key - (uint64_t)region->cells[low - 1].key < region->cells[low - 1].size
               ? low - 1
               : low;
}

static bool starts_within(const Cell *cell, int64_t key, int64_t bytes) {
    return cell->key < key || (uint64_t)cell->key - (uint64_t)key < (uint64_t)bytes;
}

Cell *region_find(const Region *region, int64_t key, uint32_t size) {
    const uint32_t at = first_reaching(region, key);
    return at < region->cell_count && region->cells[at].key == key && region->cells[at].size == size
               ? &region->cells[at]
               : NULL;
}

// Returns where the range now begins.
static uint32_t remove_range(Region *region, int64_t key, int64_t bytes) {
    const uint32_t first = first_reaching(region, key);
    uint32_t last = first;
    for (; last < region->cell_count && starts_within(&region->cells[last], key, bytes); last++)
        g_free(region->cells[last].value.lanes);
    if (last == first) return first;
    memmove(&region->cells[first], &region->cells[last], (region->cell_count - last) * sizeof(Cell));
    region->cell_count -= last - first;
    region->is_zeroed = false;
    region->is_untracked = true;
    return first;
}

Cell *region_insert(Region *region, int64_t key, uint32_t size) {
    const uint32_t at = remove_range(region, key, size);
    if (region->cell_count == region->cell_room) {
        region->cell_room = 2 * region->cell_room + 1;
        region->cells = g_renew(Cell, region->cells, region->cell_room);
    }
    g_assert(at <= region->cell_count && region->cell_count < region->cell_room);
    memmove(&region->cells[at + 1], &region->cells[at], (region->cell_count++ - at) * sizeof(Cell));
    region->cells[at] = (Cell){
        key, size,
        .value = value_uniform(scalar_unknown(hash_mix(region->created_at, (uint64_t)key), MARK_OPAQUE))};
    return &region->cells[at];
}

void region_set(Memory *memory, Region *region, int64_t key, const IrType *type, Scalar scalar) {
    Cell *cell = region_find(region, key, (uint32_t)type->size);
    if (!cell) cell = region_insert(region, key, (uint32_t)type->size);
    g_free(cell->value.lanes);
    cell->value = value_uniform(scalar);
    cell->is_real = type->kind == TYPE_REAL;
    cell->changed_at = memory_note_change(memory, region);
}

void region_copy(Memory *memory, Region *to, int64_t to_key, const Region *from, int64_t from_key,
                 int64_t bytes) {
    g_autoptr(GArray) copies = g_array_new(false, false, sizeof(Cell));
    for (uint32_t i = first_reaching(from, from_key);
         i < from->cell_count && starts_within(&from->cells[i], from_key, bytes); i++)
        if (from->cells[i].key >= from_key && !from->cells[i].value.lanes)
            g_array_append_val(copies, from->cells[i]);
    region_forget(to, to_key, bytes);
    memory_note_change(memory, to);
    for (guint i = 0; i < copies->len; i++) {
        Cell cell = g_array_index(copies, Cell, i);
        cell.key = (int64_t)((uint64_t)cell.key - (uint64_t)from_key + (uint64_t)to_key);
        cell.changed_at = to->changed_at;
        *region_insert(to, cell.key, cell.size) = cell;
    }
}

void region_forget(Region *region, int64_t key, int64_t bytes) {
    remove_range(region, key, bytes);
    region->is_zeroed = false;
    region->is_untracked = true;
}

void region_forget_all(Region *region) {
    for (uint32_t i = 0; i < region->cell_count; i++) g_free(region->cells[i].value.lanes);
    region->cell_count = 0;
    region->is_zeroed = false;
    region->is_untracked = true;
    region->contents = CONTENTS_UNSEEN;
}

void region_forget_if(Region *region, bool (*matches)(const Cell *cell, const void *context),
                      const void *context) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < region->cell_count; i++) {
        if (matches(&region->cells[i], context))
            g_free(region->cells[i].value.lanes);
        else
            region->cells[kept++] = region->cells[i];
    }
    region->cell_count = kept;
    region->is_zeroed = false;
    region->is_untracked = true;
}
