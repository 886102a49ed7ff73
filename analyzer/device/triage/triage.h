// Judges the candidates of a run by the table of excuses.
#pragma once

#include "analyzer/device/check/candidate.h"

// How unlikely the run makes it that the kernel was written for a block of this shape.
typedef enum { SHAPE_FITS, SHAPE_IS_ODD, SHAPE_MISFITS } ShapeFit;

// Adds the hazards that stand to `hazards`, and enters the others in the ledger.
ShapeFit triage(const Execution *execution, const Candidates *candidates, GPtrArray *hazards, Ledger *ledger);
