// Decides which files form each program, from what they define and need.
#pragma once

#include "driver/link/atlas.h"

// A name that some other file defines, and that is left out of sight all the same.
typedef struct {
    Job *job; // That needs it.
    const json_t *symbol;
    GPtrArray *definers; // Of Source *: one that is too costly to join, or several that it may mean.
} LooseEnd;

typedef struct {
    GPtrArray *programs; // Of GPtrArray of Source *, each with its root first. One file alone is none.
    GArray *loose_ends;  // Of LooseEnd.
    GPtrArray *wanted;   // Of Source *: files that could settle a name, once they are parsed.
} Grouping;

Grouping *grouping_new(const Atlas *atlas);
void grouping_free(Grouping *grouping);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grouping, grouping_free)

// Whether a file that nobody asked for is worth parsing, and whether one can be joined with any other.
bool source_is_small(const Source *source, const Job *asking);
bool source_is_light(const Source *source);
