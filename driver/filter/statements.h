// Which lines carry on a statement from the line before, judged by their brackets and operators.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *first_lines; // Of uint32_t, by line: where the statement that opens the line begins, or 0.
    uint32_t first_line; // Of the statement being read.
    uint32_t last_line;  // Of the token read last.
    unsigned depth;      // Of round and square brackets.
    char last;           // The first character of that token.
    bool in_directive;
} Statements;

Statements statements_begin(void);
void statements_clear(Statements *statements);

// Takes each word, literal and sign of the text in turn.
void statements_read(Statements *statements, const char *token, uint32_t line);

// Where the statement that opens `line` begins; `line` itself if it has no code.
uint32_t statement_first_line(const Statements *statements, uint32_t line);

// Where a statement that begins at `line` ends; `line` itself if none begins there.
uint32_t statement_last_line(const Statements *statements, uint32_t line);
