// The headers that a parse looked for. Clang tells only of those that it found, so the rest are read from the
// directives of each file, whatever their conditions.
#pragma once

#include "analyzer/disk/directives.h"

#include <clang-c/Index.h>

// Whether clang may have been given other texts than those on disk, beside the embedded ones.
typedef enum { TEXTS_ON_DISK, TEXTS_IN_MEMORY } Texts;

// Appends their names, as spelled, to `names`; not those of a precompiled header, nor those found beside
// their includer. False if the list may lack one, since __has_include is given a macro.
bool sought_names(CXTranslationUnit translation, Texts texts, GPtrArray *names);

// Appends the names of the headers that it gives to __has_include.
void sought_probes(const Directive *directive, GPtrArray *names);

// Whether it has a __has_include whose answer may depend on where its file lies.
bool probes_beside_its_file(const Directive *directive);
