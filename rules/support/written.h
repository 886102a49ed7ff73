// The IR shows one build of one instantiation. A fix must hold for all of them, so it compares the IR with
// the code as it was written. Everything here is worked out on first use.
#pragma once

#include "analyzer/ir/ir.h"
#include "rules/support/tokens.h"

typedef struct Written Written;

typedef struct {
    const IrFunction *function;
    Span head, body;      // The head starts with `template`, if the function has one.
    GHashTable *declared; // The interned names that it may declare: variables, types, template parameters.
    GHashTable *unseen;   // Those that it mentions somewhere without the IR showing a variable there.
    GHashTable *setters;  // See written_only_setter.
} WrittenFunction;

Written *written_new(IrProgram *program);
void written_free(Written *written);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Written, written_free)

Span written_span(Written *written, SourceRange range);

// The one token of `range` if it is `text`, or else NULL.
const Token *written_token(Written *written, SourceRange range, const char *text);

// Interned: the blanks that a line starts with.
const char *written_indentation(Written *written, const char *file, uint32_t line);

// The column just past the line that ends with `last`; 0 if a comment may run on from there.
uint32_t written_line_end(Written *written, const char *file, const Token *last);

// NULL if its body can't be found in the text.
const WrittenFunction *written_function(Written *written, const IrFunction *function);

// The function that holds a call or a launch, or NULL.
const WrittenFunction *written_caller(Written *written, const IrNode *call);

// The one value that is stored in a local, or the one call that is given its address. A null pointer doesn't
// count. NULL if there are several, or if another build may have others.
const IrNode *written_only_setter(const WrittenFunction *function, const IrVariable *local);

// Whether `file` has an #undef of the interned `name`, or defines several kernels of that name.
bool written_has_several_meanings(Written *written, const char *file, const char *name);
