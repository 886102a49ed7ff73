// Picks the preprocessor directives, or the words, out of a source file, without acting on them.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;     // Such as "include".
    char *rest;     // On one line and without comments.
    bool in_braces; // Inside a namespace, a linkage block, a class or a function.
} Directive;

// Of Directive, in order.
GArray *directives_scan(const char *text, size_t length);

bool directive_opens_conditional(const Directive *directive);

// Whether one conditional spans the file and starts by defining the macro that it tests.
bool directives_have_include_guard(const GArray *directives);

// The name in an #include's quotes or angle brackets. NULL for a macro, and for any other directive.
char *directive_header(const Directive *directive);

// The length of the name or number that opens `text`.
size_t word_length(const char *text);

// `word` lies in the text, and is not cut off at its end.
typedef void WordVisitor(const char *word, size_t length, void *data);

// Visits each name, number and `<<<` outside comments and literals, those of directives too.
void words_scan(const char *text, size_t length, WordVisitor *visit, void *data);
