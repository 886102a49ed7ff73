// The memory of a harness: the buffers, variables and structs of the witness's launches, and what they hold.
#pragma once

#include "driver/confirm/program.h"

typedef struct Stores Stores;

Stores *stores_new(const json_t *witness);
void stores_free(Stores *stores);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stores, stores_free)

// Appends ", ARGUMENT" for each of the launch's. False if one is unknown. Of a buffer that an earlier launch
// has too, that one's contents hold.
bool stores_add_launch(Stores *stores, const json_t *launch, GString *call);

// The bytes of all the buffers whose size is known.
int64_t stores_known_bytes(const Stores *stores);

// Takes the size of each buffer that is over its share of `total_bytes` for unknown.
void stores_forget_large_sizes(Stores *stores, int64_t total_bytes);

// Defines kBuffers, kFlagged (the witness's `buffer`, or -1), kStores and kKnown. Buffers of unknown size
// share what the others leave of `total_bytes`. False if that is too little.
bool stores_define(const Stores *stores, Program *program, int64_t total_bytes);

// Appends a statement for each variable that binds its store to it. False if one has no plain name.
bool stores_bind_variables(const Stores *stores, GString *statements);

// The name or type as code, or NULL if it is more than that. The caller frees it.
char *plain_name(const char *text);
