// The table of the words that a run has touched, keyed by the fingerprint of their address.
#include "analyzer/device/run.h"

enum { FIRST_WORD_ROOM = 1 << 12 };

// Neighbouring words get neighbouring keys, and so slots, which keeps a warp's accesses in few cache lines.
static uint64_t key_of(const Run *run, const View *view, uint64_t fingerprint) {
    // Each block has its own shared memory.
    const uint64_t storage = 2 * (uint64_t)view->region->id + (view->is_shared && run->block_number);
    return hash_mix(fingerprint / 64, storage) * 16 + fingerprint % 64 / 4;
}

static uint32_t *slot_of(const Run *run, uint64_t key) {
    for (uint32_t at = (uint32_t)key;; at += 17) {
        uint32_t *slot = &run->word_index[at & (run->word_room - 1)];
        if (!*slot || g_array_index(run->words, Word, *slot - 1).key == key) return slot;
    }
}

static void grow_index(Run *run) {
    g_free(run->word_index);
    run->word_room = MAX(4 * run->word_room, FIRST_WORD_ROOM);
    run->word_index = g_new0(uint32_t, run->word_room);
    for (guint i = 0; i < run->words->len; i++) *slot_of(run, g_array_index(run->words, Word, i).key) = i + 1;
}

Word *run_word(Run *run, const View *view, uint64_t fingerprint, bool create) {
    if (2 * run->words->len >= run->word_room) grow_index(run);
    const uint64_t key = key_of(run, view, fingerprint);
    uint32_t *slot = slot_of(run, key);
    if (!*slot && create) {
        *slot = g_array_set_size(run->words, run->words->len + 1)->len;
        g_array_index(run->words, Word, *slot - 1).key = key;
    }
    return *slot ? &g_array_index(run->words, Word, *slot - 1) : NULL;
}
