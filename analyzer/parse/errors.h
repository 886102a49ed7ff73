// Sorts clang's errors into those that leave a file partial and those that don't.
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

typedef enum {
    ERROR_MISSING_HEADER,
    ERROR_IN_USER_CODE,
    ERROR_IN_SYSTEM_HEADER,
} ParseErrorKind;

typedef struct {
    ParseErrorKind kind;
    CXSourceLocation location;
    char *message;
} ParseError;

// Of ParseError, in order, without those that nvcc wouldn't give and that leave the tree whole.
GArray *errors_collect(CXTranslationUnit translation);

// One line on the first fault and the flag that may mend it; NULL if none is the user's.
char *errors_describe(const GArray *errors, const char *main_path, gboolean has_toolkit);
