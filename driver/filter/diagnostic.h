// A finding on its way to the user, with what the driver knows of it.
#pragma once

#include "driver/job.h"

typedef struct {
    Finding *finding;  // Its places carry the names that are shown.
    const Job *origin; // Whose settings hold for it.
    char *fingerprint; // Of the rule and the text of its line, so it survives lines moving.
    json_t *confirmation;
    char *confirmation_text;
} Diagnostic;

// Takes ownership of `finding`.
Diagnostic *diagnostic_new(Finding *finding, const Job *origin, Sources *sources);
void diagnostic_free(Diagnostic *diagnostic);

// By place, then rule, then the gravest first.
void diagnostics_sort(GPtrArray *diagnostics);

// Keeps those for which `keep` is true, in order.
void diagnostics_filter(GPtrArray *diagnostics, bool (*keep)(Diagnostic *, void *), void *data);
