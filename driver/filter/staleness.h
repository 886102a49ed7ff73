// Whether a baseline's entry is stale. Only a run that would have found its finding again can say so.
#pragma once

#include "driver/filter/fingerprint.h"
#include "driver/plan/plan.h"

typedef struct Staleness Staleness;

// `baseline` is the file's path, `folder` its resolved folder, and `jobs` those in use.
Staleness *staleness_new(const char *baseline, const char *folder, const Plan *plan, const Options *options,
                         Fingerprints *fingerprints);
void staleness_free(Staleness *staleness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Staleness, staleness_free)

// Whether this run decides the entry's fate: its code is gone, or was analysed with nothing in the way.
bool staleness_can_judge(Staleness *staleness, const json_t *entry);
