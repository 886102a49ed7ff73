// Statements as they were written, and edits among them that keep the file's layout.
#pragma once

#include "rules/finding.h"
#include "rules/support/written.h"

// Just past the statement that starts at `first`.
const Token *statement_end(const Token *first);

// The statement directly inside `statement`, a block, an `if` or a loop, that holds `token`; or else empty.
Span statement_inside(Span statement, const Token *token);

// Each adds one statement to the finding's fix: on a line of its own, unless its neighbour shares one too.
void statement_add_before(Written *written, Finding *finding, const char *file, Span statement,
                          const char *text);
void statement_add_after(Written *written, Finding *finding, const char *file, Span statement,
                         const char *text);

// `body` is that of `loop`, which gets braces if it has none.
void statement_add_to_body(Written *written, Finding *finding, const char *file, Span loop, Span body,
                           const char *text);
