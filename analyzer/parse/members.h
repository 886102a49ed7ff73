// Clang gives up on a whole class for one member of an unknown type, such as a missing library's handle.
#pragma once

#include "analyzer/parse/errors.h"

// Stands for such a type. Nothing is known of its values.
#define UNKNOWN_TYPE "struct __cudalint_unknown"

// If `error` is about the type of a data member that is safe to give UNKNOWN_TYPE, the number of bytes from
// `*start` to the member's name. Otherwise 0. The error lies at `offset` in `text`.
size_t member_type_length(const ParseError *error, const char *text, size_t offset, size_t *start);
