// The functions at which paths through the host code start.
#pragma once

#include "analyzer/host/path.h"

static inline bool function_is_main(const IrFunction *function) {
    return g_str_equal(function->name, "main");
}

// `main`, then what is exported or what nothing calls. The caller frees the array.
GPtrArray *find_entries(Analysis *analysis);

// Whether it has CUDA calls, and no path entered it. Of a template, only an instantiation that leads to a
// kernel which is yet to run.
bool function_is_missed(const Analysis *analysis, const IrFunction *function);

// Whether its callers may give it arguments for a launch that no path found the way to.
bool function_has_missed_launch(Analysis *analysis, IrFunction *function);
