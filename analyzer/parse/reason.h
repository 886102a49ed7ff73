// Words the reason that a file is partial.
#pragma once

#include "analyzer/parse/attempt.h"
#include "analyzer/parse/errors.h"

typedef struct {
    const char *linted_path;
    const char *header_tree; // May be NULL.
    bool has_toolkit;
} Surroundings;

// Both are NULL if no error is the user's.
typedef struct {
    char *text;  // One line on the first fault, and the flag that may mend it.
    char *cause; // Equal for files that the same remedy would mend.
} Reason;

Reason reason_new(const Attempt *parse, const Surroundings *surroundings);
void reason_clear(Reason *reason);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reason, reason_clear)

// The one among `errors` that the reason names, or NULL.
const ParseError *reason_missing_header(const GArray *errors);
