// Picks the preprocessor directives out of a source file, without acting on them.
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
