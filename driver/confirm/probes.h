// A probe is a call that a harness puts into a copy of the user's code, around a flagged expression. It
// leaves the expression's value as it is. These functions find the places.
//
// Its device code calls `reached()`, and `caught(a, b, c)` to end the kernel with three numbers, which the
// symptom's format then prints.
#pragma once

#include "driver/confirm/program.h"
#include "rules/support/tokens.h"

// The memory that an access names.
typedef struct {
    const char *file;
    Span span;       // Empty if a macro, assembly or a call hides it.
    bool is_pointer; // It is the address, as an atomic function takes it.
} Target;

// The tokens of `range`, which live as long as the program. Empty if there are none.
Span probe_span(Program *program, SourceRange range);

// The finding's related place of this number; one with no file if there is none.
SourceRange probe_related(const Program *program, guint index);

// `access` is the witness's, and `range` its place.
Target probe_target(Program *program, SourceRange range, const json_t *access);

// The array or the pointer that the target is an element of, if it can be written a second time; or NULL.
const char *probe_base(Target target);

// The last operator `text` of an expression that lies outside its brackets; or NULL.
const Token *probe_operator(Span expression, const char *text);

bool probe_is_in_function(const Token *token);

void probe_before(Program *program, const char *file, const Token *token, const char *text);
void probe_after(Program *program, const char *file, const Token *token, const char *text);

// Makes the target the last argument of the call that `opening` begins, which takes and returns a reference.
void probe_wrap(Program *program, Target target, const char *opening);

// Adds the device code of the probes. `evidence` is a format for three `long long`.
void probe_tools(Program *program, const char *code, const char *evidence);

// Puts a probe on the `new` or `malloc` at `range`. It calls the device functions `before_allocation()` and
// `after_allocation(void *block)`, which `code` defines. False if a macro hides it.
bool probe_allocation(Program *program, SourceRange range, const char *code, const char *evidence);
