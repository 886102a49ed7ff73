// A finished lint in the protocol's terms. All of this runs in a linter.
#pragma once

#include "driver/lint.h"
#include "driver/server/places.h"

typedef struct {
    Lint *lint;
    const Options *options;
    const GPtrArray *documents; // Of Document *.
} View;

// From a file's key to its diagnostics.
json_t *view_diagnostics(const View *view);
json_t *view_diagnostic(const View *view, const Finding *finding);

// The URI of a name that is shown: the editor's, if it has the file open.
char *view_uri(const View *view, const char *name);

json_t *view_range(const View *view, SourceRange range);

// Below, `name` is one that is shown.

// NULL if there is nothing to say.
json_t *view_hover(const View *view, const char *name, Position position);

// For the findings on the lines of `range`.
json_t *view_actions(const View *view, const char *name, Range range);
