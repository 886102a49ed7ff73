// The source files that may be part of a program with the run's files, and which of them defines a name.
#pragma once

#include "driver/cache/folder.h"
#include "driver/link/outline.h"
#include "driver/plan/plan.h"

typedef struct {
    const char *path; // A path_identity.
    Outline outline;
    size_t bytes;
    const char *target; // Interned: what the compile database builds it for. NULL if that doesn't tell.
    const char *home;   // Interned: the nearest folder, from its own upwards, that holds a `main`; or NULL.
    Job *job;           // NULL until it is parsed.
    const json_t *interface; // Its worker's; NULL without one.
    bool is_excluded;
    bool is_overgrown; // It needs more than one program may hold, as the last grouping found.
    bool is_asked_for; // The run covers it.
    bool lacks_row;    // It is one of the plan's other host files, and no input yet.
    bool is_root;      // A program may start at it: it is asked for, or uses what such a file defines.
    bool is_seed;      // Asked for, with no CUDA of its own, but seemingly in a program that has some.
} Source;

typedef struct Atlas Atlas;

// Holds the files of `jobs`, the plan's other host files, and the sources of their projects. `cache` may be
// NULL.
Atlas *atlas_new(Plan *plan, const GPtrArray *jobs, const CacheFolder *cache);
void atlas_free(Atlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Atlas, atlas_free)

const GPtrArray *atlas_sources(const Atlas *atlas); // Sorted by path.
Source *atlas_find(const Atlas *atlas, const char *path);

// From now on the job's answer speaks for its file, in place of the outline.
void atlas_learn(Atlas *atlas, Job *job);

// Of Source *: the parsed files that define `link_name`, and the others whose text seems to. `symbol` is its
// entry in some interface.
GPtrArray *atlas_definers(const Atlas *atlas, const char *link_name, const json_t *symbol);

// Of Source *: the files, but for roots, whose text has the symbol's name.
GPtrArray *atlas_mentions(const Atlas *atlas, const json_t *symbol);

// Of several definers, leaves those that are built with `user`, if any are known to be.
void sources_narrow(GPtrArray *definers, const Source *user);

// False for a file of C and a name that only C++ can spell.
bool source_may_name(const Source *source, const char *link_name);

bool source_has_main(const Source *source);
bool source_uses_cuda(const Source *source);
