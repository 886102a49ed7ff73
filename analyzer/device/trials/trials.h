// Tries one launch. Where the block's shape is unknown, several are tried, and only what holds for each
// plausible one is kept.
#pragma once

#include "analyzer/device/launch.h"

// The caller owns both. The gaps and assumptions go to the facts' ledger.
typedef struct {
    GPtrArray *hazards;
    Effects *effects;
    bool is_plain; // Nothing that it met depends on which buffers it was given.
} Verdict;

Verdict try_launch(IrProgram *program, KernelFacts *facts, const HostView *host, const Launch *launch,
                   const KernelProfile *profile);
