// Precompiled system headers, kept on disk between runs.
#pragma once

#include "analyzer/parse/dialect.h"

typedef struct {
    char *path;        // For clang's -include-pch.
    char *manifest;    // The path of the record that vouches for it.
    GPtrArray *inputs; // The headers in it, without those of its base.
    GStrv sought;      // The names of the headers that they look for.
    bool is_new;       // Built by this call.
} Precompiled;

// The prelude, built if the cache lacks it. NULL when it can't be stored or wouldn't give the same tree as
// the headers themselves.
Precompiled *header_cache_base(const char *cache_dir, const Dialect *dialect);

// The same for `prefix` on top of that. With NULL, `sound_length` is how much of the text comes before the
// #include that is at fault; 0 if none is.
Precompiled *header_cache_layer(const char *cache_dir, const Dialect *dialect, const Precompiled *base,
                                const char *prefix, size_t *sound_length);

// For one that clang refused: the next run builds it again.
void header_cache_discard(const Precompiled *header);

void precompiled_free(Precompiled *header);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Precompiled, precompiled_free)
