// --why FILE:LINE: what ran at a line, and what became of the findings there.
#pragma once

#include "driver/filter/diagnostic.h"

typedef struct {
    SourceRange place;             // Under the name that is shown.
    GPtrArray *sentences;          // Of char *.
    unsigned findings[RULE_COUNT]; // How many at the line are still to be shown.
} Why;

// Fails if the file can't be read or has no such line.
Why *why_new(const Options *options, Sources *sources, GError **error);
void why_free(Why *why);

// The functions below do nothing if `why` is NULL.
void why_ask(const Why *why, Sources *sources, Job *job);

// Takes the workers' sentences, and notes which of `diagnostics` lie at the line.
void why_collect(Why *why, Sources *sources, const GPtrArray *jobs, const GPtrArray *diagnostics);

// Says of each noted finding that is no longer among `diagnostics` that `cause` hides it.
void why_note_hidden(Why *why, const GPtrArray *diagnostics, const char *cause);
