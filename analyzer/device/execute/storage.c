#include "analyzer/device/execute/storage.h"

enum { FIRST_WORD_ROOM = 1 << 11, FIRST_LINE_ROOM = 1 << 9 };

void storage_init(Storage *storage, const HostView *host, Amount dynamic_bytes) {
    *storage = (Storage){.host = host,
                         .dynamic_bytes = dynamic_bytes,
                         .by_region = g_hash_table_new(NULL, NULL),
                         .areas = g_ptr_array_new_with_free_func(g_free),
                         .word_count = 1,
                         .line_count = 1};
}

void storage_clear(Storage *storage) {
    g_hash_table_unref(storage->by_region);
    g_ptr_array_unref(storage->areas);
    g_free(storage->words);
    g_free(storage->lines);
    g_free(storage->slots);
}

static Area *add_area(Storage *storage, Region *region) {
    const Buffer buffer = buffer_of(storage->host->symbols, region);
    const bool is_dynamic = buffer_is_dynamic_shared(&buffer);
    if (is_dynamic && storage->dynamic_area) return storage->dynamic_area;
    Area *area = g_new(Area, 1);
    *area = (Area){.index = storage->areas->len,
                   .buffer = buffer,
                   .region = region,
                   .is_shared = region->space == SPACE_SHARED,
                   .is_dynamic = is_dynamic};
    if (is_dynamic) {
        area->buffer.size = storage->dynamic_bytes;
        storage->dynamic_area = area;
    }
    g_ptr_array_add(storage->areas, area);
    return area;
}

Area *storage_area(Storage *storage, uint32_t region) {
    if (storage->last_area && storage->last_area->region->id == region) return storage->last_area;
    Area *area = g_hash_table_lookup(storage->by_region, GUINT_TO_POINTER(region));
    if (!area) {
        area = add_area(storage, memory_region(storage->host->memory, region));
        g_hash_table_insert(storage->by_region, GUINT_TO_POINTER(region), area);
    }
    return storage->last_area = area;
}

static uint64_t line_key(const Area *area, uint8_t block, uint64_t address) {
    return hash_mix(address / 4 / LINE_WORDS, 2 * (uint64_t)area->index + (area->is_shared && block));
}

static uint32_t *slot_of(const Storage *storage, uint64_t key) {
    for (uint32_t at = (uint32_t)key;; at++) {
        uint32_t *slot = &storage->slots[at & (2 * storage->line_room - 1)];
        if (!*slot || storage->lines[*slot].key == key) return slot;
    }
}

static void grow_lines(Storage *storage) {
    storage->line_room = MAX(4 * storage->line_room, FIRST_LINE_ROOM);
    storage->lines = g_renew(Line, storage->lines, storage->line_room);
    g_free(storage->slots);
    storage->slots = g_new0(uint32_t, 2 * storage->line_room);
    for (uint32_t id = 1; id < storage->line_count; id++) *slot_of(storage, storage->lines[id].key) = id;
}

static Line *line_of(Storage *storage, uint64_t key) {
    if (!storage->last_line || storage->lines[storage->last_line].key != key) {
        if (storage->line_count >= storage->line_room) grow_lines(storage);
        uint32_t *slot = slot_of(storage, key);
        if (!*slot) storage->lines[ *slot = storage->line_count++] = (Line){.key = key};
        storage->last_line = *slot;
    }
    return &storage->lines[storage->last_line];
}

static uint32_t add_word(Storage *storage) {
    if (storage->word_count >= storage->word_room) {
        storage->word_room = MAX(4 * storage->word_room, FIRST_WORD_ROOM);
        storage->words = g_renew(Word, storage->words, storage->word_room);
    }
    storage->words[storage->word_count] = (Word){0};
    return storage->word_count++;
}

uint32_t storage_find_word(const Storage *storage, const Area *area, uint8_t block, uint64_t address) {
    const uint32_t line = storage->slots ? *slot_of(storage, line_key(area, block, address)) : 0;
    return line ? storage->lines[line].words[address / 4 % LINE_WORDS] : 0;
}

uint32_t storage_word(Storage *storage, const Area *area, uint8_t block, uint64_t address) {
    uint32_t *id = &line_of(storage, line_key(area, block, address))->words[address / 4 % LINE_WORDS];
    if (!*id) *id = add_word(storage);
    return *id;
}
