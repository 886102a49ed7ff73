#include "analyzer/ir/arena.h"

#include <glib.h>
#include <stdalign.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 16 };

struct Arena {
    GPtrArray *chunks;
    char *next;
    size_t left;
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->chunks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_free(Arena *arena) {
    g_ptr_array_unref(arena->chunks);
    g_free(arena);
}

void *arena_allocate(Arena *arena, size_t bytes) {
    bytes = (MAX(bytes, 1) + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (bytes > arena->left) {
        arena->left = MAX(bytes, CHUNK_BYTES);
        arena->next = g_malloc0(arena->left);
        g_ptr_array_add(arena->chunks, arena->next);
    }
    void *start = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return start;
}

void *arena_copy(Arena *arena, const void *source, size_t bytes) {
    void *copy = arena_allocate(arena, bytes);
    return bytes ? memcpy(copy, source, bytes) : copy;
}

const char *arena_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1);
}
