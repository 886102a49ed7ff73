// Takes the headers that no flag leads to from the project's own tree, where just one fits, and
// PyTorch's from its stand-in.
#pragma once

#include "analyzer/parse/dialect.h"

typedef struct HeaderFinder HeaderFinder;

HeaderFinder *finder_new(const ParseOptions *options);
void finder_free(HeaderFinder *finder);

// Grows with each of the next two calls.
const FoundHeaders *finder_found(const HeaderFinder *finder);

// Before the first parse. The tree is left alone unless an #include outside all conditions is sure to fail.
void finder_look_ahead(HeaderFinder *finder, const Dialect *dialect);

// After a parse with these `errors`, of ParseError. True if the next would find a header that this one
// missed.
bool finder_mend(HeaderFinder *finder, const Dialect *dialect, const GArray *errors);

// The -D flag that the project's build files state for the macro, or NULL.
const char *finder_stated_definition(HeaderFinder *finder, const char *macro);

// Of char *: the files that a choice rests on, whether or not clang read them. May repeat.
const GPtrArray *finder_files_consulted(const HeaderFinder *finder);

// Every name that the tree was asked about.
GStrv finder_names_asked(const HeaderFinder *finder);
