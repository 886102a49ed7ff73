// Turns a parsed file into the IR.
#pragma once

#include "analyzer/ir/ir.h"

typedef struct ParsedUnit ParsedUnit;

// Functions are lowered on demand, so `unit` must outlive the program.
// The inline and static functions of `own_headers`, which ends with NULL or is NULL, are roots too.
IrProgram *lower_program(ParsedUnit *unit, const char *path, const char *const *own_headers);
