// 64-bit hashes, which serve as fingerprints and as the keys of tables.
#pragma once

#include <glib.h>
#include <stdint.h>

static inline uint64_t hash_mix(uint64_t a, uint64_t b) {
    uint64_t mixed = (a ^ 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U;
    mixed = ((mixed ^ (mixed >> 29)) + b) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 32);
}

static inline void *hash_key(uint64_t hash) {
    return GSIZE_TO_POINTER(hash);
}
