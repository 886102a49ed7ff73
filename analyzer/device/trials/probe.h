// Runs single blocks of a launch with no checker on, to answer one question about sizes that are given.
#pragma once

#include "analyzer/device/execute/execution.h"

typedef struct {
    IrProgram *program;
    KernelFacts *facts;
    const HostView *host;
    const Launch *launch;
    const KernelProfile *profile;
    int64_t *steps;      // Spent so far on probes of this launch in the source.
    GHashTable *answers; // By probe_key; they last from path to path, and belong to the facts' arena.
    uint64_t (*hash_numbers)(const HostView *host, const Launch *launch); // Under the values now given.
} Probe;

// The first member of the state that a probe's handler is given.
typedef struct {
    const Execution *execution;
} ProbeWatch;

// The launch under the values now given. NULL unless its shape is exact, and a GPU would start it.
LaunchFact *probe_describe(const Probe *probe);

// Equal for the same question about the same launch with the same numbers.
void *probe_key(const Probe *probe, uint64_t question);

// Runs the block at `index`, which may lie beyond the grid. False if it did not run to its end.
bool probe_block(const Probe *probe, LaunchFact *fact, const int64_t index[3], EventHandler handle,
                 ProbeWatch *watch);
