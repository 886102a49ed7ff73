#include "rules/support/statements.h"

static const Token *past(const Token *token) {
    return *token->text ? token + 1 : token;
}

static const Token *past_directives(const Token *token) {
    while (*token->text == '#') token++;
    return token;
}

static const char CONTROLS[] = "if for while do";

// The statement that an `if` or a loop governs.
static const Token *governed(const Token *control) {
    const Token *open = control + 1 + token_is(control + 1, "constexpr");
    return token_is(open, "(") && !token_is(control, "do") ? past(token_closing(open)) : open;
}

const Token *statement_end(const Token *first) {
    const Token *at = past_directives(first);
    if (token_is(at, "{")) return past(token_closing(at));
    if (token_is(at, CONTROLS)) {
        const Token *end = statement_end(governed(at));
        if (token_is(at, "if") && token_is(end, "else")) return statement_end(end + 1);
        if (!token_is(at, "do")) return end;
        at = end;
    }
    while (*at->text && !token_is(at, "; }")) at = past(token_is(at, "( [ {") ? token_closing(at) : at);
    return past(at);
}

Span statement_inside(Span statement, const Token *token) {
    const Token *first = past_directives(statement.first);
    const bool is_block = token_is(first, "{");
    if (!is_block && !token_is(first, CONTROLS)) return (Span){0};
    const Token *at = is_block ? first + 1 : governed(first);
    while (*at->text && at <= token) {
        const Token *end = statement_end(at);
        if (token < end) return (Span){at, end};
        if (!is_block && !(token_is(first, "if") && token_is(end, "else"))) break;
        at = end + !is_block;
    }
    return (Span){0};
}

static bool starts_line(const Token *token) {
    return token[-1].line != token->line;
}

static void insert(Finding *finding, const char *file, uint32_t line, uint32_t column, const char *before,
                   const char *text, const char *after) {
    finding_fix(finding, (SourceRange){file, line, column, line, column}, "%s%s%s", before, text, after);
}

// A line break, and the indentation of the line that holds `token`.
static char *new_line_like(Written *written, const char *file, const Token *token) {
    return g_strconcat("\n", written_indentation(written, file, token->line), NULL);
}

// Of the statement's first line that isn't a directive, which may have an indentation of its own.
static char *separator_for(Written *written, const char *file, Span statement) {
    return starts_line(statement.first) ? new_line_like(written, file, past_directives(statement.first))
                                        : g_strdup(" ");
}

void statement_add_before(Written *written, Finding *finding, const char *file, Span statement,
                          const char *text) {
    if (!starts_line(statement.first)) {
        insert(finding, file, statement.first->line, statement.first->column, "", text, " ");
        return;
    }
    insert(finding, file, statement.first->line, 1,
           written_indentation(written, file, past_directives(statement.first)->line), text, "\n");
}

// A comment at the end of the statement's line stays with it.
static void add_after(Written *written, Finding *finding, const char *file, const Token *last,
                      const char *separator, const char *text) {
    const uint32_t line_end = starts_line(last + 1) ? written_line_end(written, file, last) : 0;
    const bool has_own_line = line_end && *separator == '\n';
    insert(finding, file, last->line, has_own_line ? line_end : last->end_column,
           has_own_line ? separator : " ", text, "");
}

void statement_add_after(Written *written, Finding *finding, const char *file, Span statement,
                         const char *text) {
    g_autofree char *separator = separator_for(written, file, statement);
    add_after(written, finding, file, statement.end - 1, separator, text);
}

void statement_add_to_body(Written *written, Finding *finding, const char *file, Span loop, Span body,
                           const char *text) {
    if (token_is(body.first, "{")) {
        const Span last = statement_inside(body, body.end - 2);
        if (last.first) statement_add_after(written, finding, file, last, text);
        return;
    }
    g_autofree char *separator = separator_for(written, file, body);
    g_autofree char *outer = new_line_like(written, file, past_directives(loop.first));
    g_autofree char *closed = g_strconcat(text, *separator == '\n' ? outer : " ", "}", NULL);
    insert(finding, file, body.first[-1].line, body.first[-1].end_column, " ", "{", "");
    add_after(written, finding, file, body.end - 1, separator, closed);
}
