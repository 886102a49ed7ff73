#pragma once

#include "analyzer/device/check/candidate.h"

// The run that is over, and all its candidates.
typedef struct {
    const Execution *execution;
    const GPtrArray *candidates;
} Hearing;

typedef enum { OUTCOME_HARMLESS, OUTCOME_ASSUMED, OUTCOME_SHAPE, OUTCOME_DOUBTFUL, OUTCOME_REPEATED } Outcome;

struct Excuse {
    const char *name;
    unsigned kinds; // A bit for each CandidateKind.
    Outcome outcome;
    const char *reason;
    bool (*applies)(const Hearing *hearing, const Candidate *candidate);
};

#define EXCUSE(name, kinds, outcome, reason) bool name(const Hearing *hearing, const Candidate *candidate);
#include "analyzer/device/triage/excuses.def"
#undef EXCUSE

// Whether the block's shape, and no other size, is what takes the access out of its buffer.
bool overrun_rests_on_shape(const Hearing *hearing, const Candidate *candidate);
