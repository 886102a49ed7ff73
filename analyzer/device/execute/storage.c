#include "analyzer/device/execute/storage.h"

enum { FIRST_WORD_ROOM = 1 << 11 };

void storage_init(Storage *storage, const HostView *host, Amount dynamic_bytes) {
    *storage = (Storage){.host = host,
                         .dynamic_bytes = dynamic_bytes,
                         .by_region = g_hash_table_new(NULL, NULL),
                         .areas = g_ptr_array_new_with_free_func(g_free),
                         .word_count = 1};
}

void storage_clear(Storage *storage) {
    g_hash_table_unref(storage->by_region);
    g_ptr_array_unref(storage->areas);
    g_free(storage->words);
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

// Neighbouring words get neighbouring keys, and so slots, which keeps a warp's accesses in few cache lines.
static uint64_t key_of(const Area *area, uint8_t block, uint64_t address) {
    return hash_mix(address / 64, 2 * (uint64_t)area->index + (area->is_shared && block)) * 16 +
           address % 64 / 4;
}

static uint32_t *slot_of(const Storage *storage, uint64_t key) {
    for (uint32_t at = (uint32_t)key;; at += 17) {
        uint32_t *slot = &storage->slots[at & (2 * storage->word_room - 1)];
        if (!*slot || storage->words[*slot].key == key) return slot;
    }
}

static void grow(Storage *storage) {
    storage->word_room = MAX(4 * storage->word_room, FIRST_WORD_ROOM);
    storage->words = g_renew(Word, storage->words, storage->word_room);
    g_free(storage->slots);
    storage->slots = g_new0(uint32_t, 2 * storage->word_room);
    for (uint32_t id = 1; id < storage->word_count; id++) *slot_of(storage, storage->words[id].key) = id;
}

uint32_t storage_find_word(const Storage *storage, const Area *area, uint8_t block, uint64_t address) {
    return storage->slots ? *slot_of(storage, key_of(area, block, address)) : 0;
}

uint32_t storage_word(Storage *storage, const Area *area, uint8_t block, uint64_t address) {
    if (storage->word_count >= storage->word_room) grow(storage);
    const uint64_t key = key_of(area, block, address);
    uint32_t *slot = slot_of(storage, key);
    if (!*slot) storage->words[ *slot = storage->word_count++] = (Word){.key = key};
    return *slot;
}
