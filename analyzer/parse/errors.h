// Sorts clang's errors into those that leave a file partial and those that don't.
#pragma once

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

typedef enum {
    ERROR_MISSING_HEADER,
    ERROR_IN_USER_CODE,
    ERROR_IN_SYSTEM_HEADER,
} ParseErrorKind;

typedef struct {
    ParseErrorKind kind;
    CXSourceLocation location;
    CXTranslationUnit translation;
    char *message;  // For a missing header, its name.
    unsigned index; // Among clang's diagnostics.
} ParseError;

// Of ParseError, in order, without those that leave the tree whole.
GArray *errors_collect(CXTranslationUnit translation);

bool has_read_stand_in(const GPtrArray *files, const char *stand_in);

const ParseError *errors_first(const GArray *errors, ParseErrorKind kind);
guint errors_count(const GArray *errors, ParseErrorKind kind);

// A failed lookup of something that headers/retired.h declares.
bool error_names_retired_api(const ParseError *error);

// A failed lookup of something in the C or C++ library.
bool error_names_standard_library(const ParseError *error);

// An ambiguity that comes of the toolkit's operators and conversions for half.
bool error_suggests_torch_macros(const ParseError *error);

// A name, member or overload that isn't declared.
bool error_is_failed_lookup(const ParseError *error);

// The name that such an error misses; NULL for an overload, and for any other error.
char *error_undeclared_name(const ParseError *error);

// A keyword or a part of the library that came with C++20.
bool error_suggests_cxx20(const ParseError *error);

// A clash with a name that came into `std` with C++17.
bool error_suggests_cxx14(const ParseError *error);

// A definition of the atomicAdd for `double`, which the toolkit has from sm_60 on.
bool error_suggests_old_gpu(const ParseError *error);
