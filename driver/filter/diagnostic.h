// A finding on its way to the user, with what the driver knows of it.
#pragma once

#include "driver/job.h"

typedef struct {
    Finding *finding;  // Its places carry the names that are shown.
    const Job *origin; // Whose settings hold for it.
    // Of Diagnostic *: the same rule at the same place, each with another diagnostic_via. They are not shown.
    GPtrArray *repeats;
    json_t *confirmation;
    char *confirmation_text;
} Diagnostic;

// Takes ownership of `finding`.
Diagnostic *diagnostic_new(Finding *finding, const Job *origin);
void diagnostic_free(Diagnostic *diagnostic);

// The launch, or for a finding in a header the includer's line, that leads to the finding. It has no file if
// the finding's own code goes wrong however it is reached.
SourceRange diagnostic_via(const Diagnostic *diagnostic);

// Shows one of the diagnostic's repeats in its stead.
void diagnostic_show_repeat(Diagnostic *diagnostic, Diagnostic *repeat);

// By place, then rule, then the gravest first.
void diagnostics_sort(GPtrArray *diagnostics);

// Keeps those for which `keep` is true, in order.
void diagnostics_filter(GPtrArray *diagnostics, bool (*keep)(Diagnostic *, void *), void *data);
