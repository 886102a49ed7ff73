// Turns a parsed file into the IR.
#pragma once

#include "analyzer/ir/ir.h"

typedef struct ParsedUnit ParsedUnit;

// Functions are lowered on demand, so `unit` must outlive the program.
IrProgram *lower_program(ParsedUnit *unit, const char *path);
