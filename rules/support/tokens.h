// A source file as it was written: before macros are expanded, and with the code of every build.
#pragma once

#include "analyzer/ir/source.h"

#include <glib.h>

// A directive is one token, such as "#if"; only that of #undef is followed by the rest of its line.
typedef struct {
    const char *text; // Interned. Empty before the first token and after the last.
    uint32_t line, column, end_column;
} Token;

typedef struct {
    const Token *first, *end;
} Span;

// Of Token.
GArray *tokens_scan(const char *text);

// Empty unless a token starts where `range` does.
Span tokens_in(const GArray *tokens, SourceRange range);

static inline ptrdiff_t span_length(Span span) {
    return span.first ? span.end - span.first : 0;
}

// `choices` are separated by spaces.
bool token_is(const Token *token, const char *choices);
bool token_is_name(const Token *token);
bool token_number(const Token *token, int64_t *number); // Whether it is an integer literal, and which.

// The bracket that closes `open`, which is one of ( [ { <, or else the empty token at the end.
const Token *token_closing(const Token *open);

// The first token of the statement or declaration that holds `token`.
const Token *token_statement_start(const Token *token);

// The item at `position` of the list that `open` begins; empty if there is none.
Span token_list_item(const Token *open, unsigned position);

const Token *span_find(Span span, const char *choices); // NULL if there is none.
bool spans_are_equal(Span a, Span b);

// Interned, and spaced as it was written.
const char *span_text(Span span);
