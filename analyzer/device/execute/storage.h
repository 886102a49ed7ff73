// Shared and global memory as one run sees it: an area for each buffer, and the words that were touched.
#pragma once

#include "analyzer/device/launch.h"

// Every `extern __shared__` array is the same area.
typedef struct {
    uint32_t index; // Counts the run's areas, for a checker to keep its own state by.
    Buffer buffer;
    Region *region;
    bool is_shared, is_dynamic, is_read_only;
    uint32_t written_at, forgotten_at; // As the times of accesses.
    bool has_skipped_writes;           // So what the host stored may be gone, even where no write was seen.
    uint32_t skipped_at;               // When a loop that writes to it last skipped rounds.
    uint64_t written_clock;
} Area;

// Four bytes.
typedef struct {
    uint32_t written_at;
    uint8_t written : 4;      // A bit for each byte ever written,
    uint8_t just_written : 4; // and for each that the access at `written_at` wrote.
    uint8_t value_size;       // Of `value`, which starts in this word; 0 if there is none.
    uint8_t value_byte;
    bool value_is_real;
    Scalar value;
} Word;

enum { LINE_WORDS = 16 };

// Neighbouring words, keyed by the fingerprint of their address. A warp's accesses mostly lie in a few lines,
// so few of them need a search.
typedef struct {
    uint64_t key;
    uint32_t words[LINE_WORDS]; // Their ids.
} Line;

typedef struct {
    const HostView *host;
    Amount dynamic_bytes;
    GHashTable *by_region;
    GPtrArray *areas;
    Area *last_area, *dynamic_area;
    Word *words; // By id; 0 is no word.
    uint32_t word_count, word_room;
    Line *lines; // By id; 0 is no line.
    uint32_t line_count, line_room, last_line;
    uint32_t *slots; // A hash table of the lines' ids, twice the size of `lines`.
} Storage;

void storage_init(Storage *storage, const HostView *host, Amount dynamic_bytes);
void storage_clear(Storage *storage);

Area *storage_area(Storage *storage, uint32_t region);

// The id of the word that holds an address, or 0. Each of the two blocks has its own shared memory.
uint32_t storage_find_word(const Storage *storage, const Area *area, uint8_t block, uint64_t address);
uint32_t storage_word(Storage *storage, const Area *area, uint8_t block, uint64_t address);

// Whether the bytes are known to lie outside the buffer, under the sizes that are tried.
static inline bool area_excludes(const Area *area, const Scalar *address, int64_t bytes) {
    const Amount size = area->buffer.size;
    if (area->is_dynamic && amount_is(size, 0)) return true;
    if (address->certainty == UNKNOWN || area->buffer.space == SPACE_UNKNOWN) return false;
    return address->number < 0 || (size.certainty != UNKNOWN && address->number > size.number - bytes);
}
