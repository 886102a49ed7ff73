// Remembers the launches that were run, so that neither the same one nor one just like it is run again.
#pragma once

#include "analyzer/device/launch.h"

typedef struct Recall Recall;

Recall *recall_new(void);
void recall_free(Recall *recall);

// The effects of this very launch, or NULL.
const Effects *recall_same(const Recall *recall, const HostView *host, const Launch *launch);

// New effects, copied from a launch that differs only in its place and in where its pointers point, if this
// one stays inside its buffers too; or NULL.
Effects *recall_alike(const Recall *recall, const HostView *host, const Launch *launch,
                      const LaunchFact *fact);

// Takes the effects over. `is_plain` says that they hold for any launch that is alike.
void recall_keep(Recall *recall, const HostView *host, const Launch *launch, Effects *effects, bool is_plain);

// A hash that is equal for launches that would be run with the same numbers, whichever run-time values they
// stand for.
uint64_t recall_numbers(const HostView *host, const Launch *launch);
