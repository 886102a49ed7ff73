// Respells what nvcc accepts and clang doesn't, in memory.
#pragma once

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

// Keeps a text, a GString under its path, in `repaired` for each file where that may cure one of
// `errors`. False if nothing changed.
bool repairs_apply(GHashTable *repaired, CXTranslationUnit translation, const GArray *errors);

// Whether a member's unknown type was replaced, so that it no longer draws an error.
bool repairs_hide_types(GHashTable *repaired);
