// A finding's fingerprint: a digest of its rule and the code on its line, so that it survives lines moving.
// Baselines store it, so it must never change within one version of their format.
#pragma once

#include "driver/sources.h"
#include "rules/finding.h"

// Each is computed once, as one long line may hold thousands of findings.
typedef struct Fingerprints Fingerprints;

Fingerprints *fingerprints_new(Sources *sources);
void fingerprints_free(Fingerprints *fingerprints);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fingerprints, fingerprints_free)

// Interned. `place` has a name that is shown.
const char *fingerprint_at(Fingerprints *fingerprints, RuleId rule, SourceRange place);

// Of line numbers: where in `file` a finding of `rule` would have this fingerprint. `fingerprints` owns it.
const GSList *fingerprint_lines(Fingerprints *fingerprints, RuleId rule, const char *file,
                                const char *fingerprint);
