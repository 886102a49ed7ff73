// Values for a few run-time sizes, kept so that they can be given again later on the path.
#pragma once

#include "analyzer/eval/symbols.h"

enum { MAX_INPUTS = 12 };

// A loop over a size runs twice on the host, and so rules out 1.
enum { LEAST_SIZE = 2 };

typedef struct {
    Symbol *symbols[MAX_INPUTS];
    int64_t values[MAX_INPUTS];
    uint32_t count;
} Inputs;

// The values that the symbols in `list` have now. There must be no more than MAX_INPUTS.
Inputs inputs_of(const GPtrArray *list);

// Gives the symbols their values and takes those for exact, until symbols_untry_since. False if the path
// rules one out.
bool inputs_fix(Symbols *symbols, const Inputs *inputs);

// Whether a size may have any value that the path allows: it is a parameter, a field or what the C library
// read, and not the result of code that is out of sight or was forgotten.
bool symbol_is_free(const Symbol *symbol);

// The same for all in `list` that the path doesn't fix, if they are few enough for Inputs.
bool symbols_are_free(const GPtrArray *list);

// Whether it is a member of cudaDeviceProp.
bool symbol_describes_gpu(const Symbol *symbol);

// The field of cudaDeviceProp that a node loads, or NULL. The node may be NULL too.
const IrField *device_property_in(const IrNode *load);

typedef bool (*InputTest)(void *context);

// Lowers a size as far as `holds` stays true, but not below `least`. Exact for a test that turns once.
void symbol_lower(Symbols *symbols, Symbol *symbol, int64_t least, InputTest holds, void *context);
