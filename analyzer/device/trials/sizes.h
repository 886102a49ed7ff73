// Picks values for the run-time sizes of a launch.
#pragma once

#include "analyzer/device/launch.h"

// Gives each size a value of its own, as far as the host's path allows.
void choose_sizes(const HostView *host, const Launch *launch);

// The run-time sizes that the grid, the arguments and their buffers follow from. The caller frees the array.
GPtrArray *launch_sizes(const HostView *host, const Launch *launch);

bool steer_extent(Symbols *symbols, Scalar extent, int64_t wanted);
bool make_ragged(Symbols *symbols, Scalar extent, Symbol *symbol, bool strides);

// If the block is a run-time size divided by the grid and rounded up, a value past the limit that it takes;
// else 0.
int64_t grown_block(const HostView *host, const Launch *launch);

// The same for a grid that is rounded up from a product, which stays round as long as any one factor does.
bool make_product_ragged(Symbols *symbols, Scalar extent, Symbol *const *factors, guint count);
