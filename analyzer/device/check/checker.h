// A checker watches one property. It hears the executor's events, keeps its own state, and makes a candidate
// of everything that may be wrong. Whether the code is to blame is for triage to say.
#pragma once

#include "analyzer/device/check/candidate.h"

#include <string.h>

// The first member of every checker's state.
typedef struct {
    Execution *execution;
    Candidates *candidates;
    Ledger *ledger;
} Watch;

typedef struct {
    size_t state_size;          // The state starts as zeros, but for its Watch.
    void (*start)(void *state); // May be NULL.
    EventHandler on[EVENT_KINDS];
    void (*finish)(void *state); // After the last block; frees what the state holds. May be NULL.
} Checker;

#define CHECKER(name) extern const Checker name##_checker;
#include "analyzer/device/check/checkers.def"
#undef CHECKER

// A growing array of zeroed elements, for state that is kept by area or by word.
typedef struct {
    void *elements;
    size_t room;
} Table;

static inline void *table_at(Table *table, size_t index, size_t size) {
    if (index >= table->room) {
        const size_t room = 2 * index + 16;
        table->elements = g_realloc_n(table->elements, room, size);
        memset((char *)table->elements + table->room * size, 0, (room - table->room) * size);
        table->room = room;
    }
    return (char *)table->elements + index * size;
}
#define TABLE_AT(table, Type, index) ((Type *)table_at(table, index, sizeof(Type)))
