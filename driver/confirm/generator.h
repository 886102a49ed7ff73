// What each rule gives `cudalint confirm`: generators/<id>.c defines `<id>_generator`. Rules that differ only
// in their witnesses share a file. A rule in rules.def with no generator fails the link.
#pragma once

#include "driver/confirm/calls.h"
#include "driver/confirm/program.h"

typedef struct {
    // Fills in a standalone mini-kernel with the witness's numbers.
    void (*pattern)(Program *program, const json_t *witness);
    // Optional. Says how to watch the user's own kernel, with the functions of harness.h.
    void (*kernel)(Program *program, const json_t *witness);
} Generator;

#define RULE(id, name, severity, on) extern const Generator id##_generator;
#include "rules/rules.def"
#undef RULE
