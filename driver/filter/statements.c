#include "driver/filter/statements.h"

#include <string.h>

Statements statements_begin(void) {
    return (Statements){.first_lines = g_array_new(false, true, sizeof(uint32_t)), .last = ';'};
}

void statements_clear(Statements *statements) {
    g_array_unref(statements->first_lines);
}

// A statement may open with a sign too, as in *p or ++i, but then no space follows it.
static bool is_infix(const char *token) {
    if (strchr("+-*&", *token))
        return token[1] == ' ' || token[1] == '=' || token[1] == '>' || token[1] == '&';
    return *token == ':' ? token[1] != ':' : strchr("<>.?=|^%/,", *token) != NULL;
}

static bool carries_on(const Statements *statements, const char *token) {
    if (statements->in_directive || *token == '#' || strchr(";{}", statements->last)) return false;
    return statements->depth > 0 || strchr("<>.?=|^%/,+-*&", statements->last) || is_infix(token);
}

void statements_read(Statements *statements, const char *token, uint32_t line) {
    if (line != statements->last_line) {
        if (!carries_on(statements, token)) statements->first_line = line;
        statements->in_directive = *token == '#';
        g_array_set_size(statements->first_lines, line + 1);
        g_array_index(statements->first_lines, uint32_t, line) = statements->first_line;
    } else if (strchr(";{}", statements->last)) {
        statements->first_line = line;
    }
    if (strchr(";{}", *token)) statements->depth = 0;
    if (strchr("([", *token)) statements->depth++;
    if (strchr(")]", *token) && statements->depth > 0) statements->depth--;
    statements->last = *token;
    statements->last_line = line;
}

static uint32_t recorded_at(const Statements *statements, uint32_t line) {
    return line < statements->first_lines->len ? g_array_index(statements->first_lines, uint32_t, line) : 0;
}

uint32_t statement_first_line(const Statements *statements, uint32_t line) {
    return recorded_at(statements, line) ? recorded_at(statements, line) : line;
}

uint32_t statement_last_line(const Statements *statements, uint32_t line) {
    uint32_t last = line;
    if (recorded_at(statements, line) != line) return line;
    for (uint32_t next = line + 1;
         next < statements->first_lines->len && recorded_at(statements, next) <= line; next++)
        if (recorded_at(statements, next) == line) last = next;
    return last;
}
