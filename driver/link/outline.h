// What a source file's text alone says of the names in it, to tell which files are worth a parse.
// It reads no header and expands no macro, so it only ever nominates a file: its link names settle it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Whether it mentions CUDA, and then the sets of an Outline, as sorted hashes.
#define OUTLINE_TYPE "(bauauau)"

GVariant *outline_scan(const char *text);

typedef struct {
    const uint32_t *at;
    size_t count;
} Names;

typedef struct {
    bool mentions_cuda;
    Names defined; // `f`, or `C::f` where it is written so.
    Names offered; // The functions among those, as another file would mention them: `f`, or `C`.
    Names words;
} Outline;

// It points into `scanned`.
Outline outline_of(GVariant *scanned);

uint32_t name_hash(const char *word);
uint32_t qualified_name_hash(uint32_t qualifier, uint32_t name);
uint32_t static_name_hash(uint32_t name); // For what a file defines for itself alone.
bool names_hold(Names names, uint32_t hash);
