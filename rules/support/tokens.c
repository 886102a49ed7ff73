#include "rules/support/tokens.h"

#include <string.h>

static const char NAME_CHARACTERS[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$";

static const char *after(const char *at, const char *closer) {
    const char *found = strstr(at, closer);
    return found ? found + strlen(closer) : at + strlen(at);
}

// Stops before the line's end or `closer`, but goes on past whatever a backslash escapes.
static const char *line_part_end(const char *at, char closer) {
    for (; *at && *at != closer && *at != '\n' && *at != '\r'; at++)
        if (*at == '\\' && at[1]) at += g_str_has_prefix(at + 1, "\r\n") ? 2 : 1;
    return at;
}

static const char *token_end(const char *at) {
    if (g_str_has_prefix(at, "/*")) return after(at + 2, "*/");
    if (g_str_has_prefix(at, "//")) return line_part_end(at, '\0');
    if (*at == '"' || *at == '\'') {
        const char *end = line_part_end(at + 1, *at);
        return end + (*end == *at);
    }
    if (*at == '#') at += 1 + strspn(at + 1, " \t");
    const char *end = at + strspn(at, NAME_CHARACTERS);
    while (g_ascii_isdigit(*at) && (*end == '.' || *end == '\'')) end += 1 + strspn(end + 1, NAME_CHARACTERS);
    if (end > at && end[-1] == 'R' && *end == '"') {
        g_autofree char *closer = g_strdup_printf(")%.*s\"", (int)strcspn(end + 1, "(\n"), end + 1);
        return after(end + 1, closer);
    }
    if (end > at || !*at) return end;
    const bool is_pair = (strchr("&|:+-", *at) && at[1] == *at) || g_str_has_prefix(at, "->");
    return is_pair ? at + 2 : g_utf8_next_char(at);
}

static const char *intern_token(const char *start, const char *end) {
    g_autofree char *text = g_strndup(start, (size_t)(end - start));
    if (*text == '#') g_strchug(text + 1);
    return g_intern_string(text);
}

GArray *tokens_scan(const char *text) {
    GArray *tokens = g_array_new(false, false, sizeof(Token));
    Token next = {"", 0, 0, 0};
    g_array_append_val(tokens, next);
    next.line = next.column = 1;
    bool in_directive = false;
    for (const char *at = text; *at;) {
        const char *start = at, *end = token_end(at);
        Token token = next;
        for (; at < end; at++) {
            const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
            next.line += ends_line;
            next.column = ends_line ? 1 : next.column + 1;
            if (g_str_has_prefix(at, "\xEF\xBF\xBD")) at += 2; // It stands for one byte that isn't UTF-8.
        }
        const bool is_comment = *start == '/' && end - start > 1;
        if (*start == '\n' || *start == '\r') {
            const char *last = start - (*start == '\n' && start > text && start[-1] == '\r');
            in_directive &= last > text && last[-1] == '\\';
        }
        if (in_directive || is_comment || !g_ascii_isgraph(*start) || *start == '\\') continue;
        token.text = intern_token(start, end);
        token.end_column = next.column;
        g_array_append_val(tokens, token);
        in_directive = *start == '#' && !token_is(&token, "#undef");
    }
    next.line = UINT32_MAX;
    return g_array_append_val(tokens, next);
}

static const Token *first_from(const GArray *tokens, uint32_t line, uint32_t column) {
    const Token *low = &g_array_index(tokens, Token, 1), *high = low + tokens->len - 2;
    while (low < high) {
        const Token *middle = low + ((high - low) / 2);
        if (middle->line < line || (middle->line == line && middle->column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Span tokens_in(const GArray *tokens, SourceRange range) {
    const Span span = {first_from(tokens, range.line, range.column),
                       first_from(tokens, range.end_line, range.end_column)};
    const bool fits = span.first->line == range.line && span.first->column == range.column;
    return fits && span.first < span.end ? span : (Span){0};
}

bool token_is(const Token *token, const char *choices) {
    const size_t length = strlen(token->text);
    for (const char *at = choices; length && (at = strstr(at, token->text)); at++)
        if ((at == choices || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
    return false;
}

bool token_is_name(const Token *token) {
    return g_ascii_isalpha(*token->text) || *token->text == '_';
}

bool token_number(const Token *token, int64_t *number) {
    char *suffix = NULL;
    *number = g_ascii_strtoll(token->text, &suffix, 0);
    return g_ascii_isdigit(*token->text) && !suffix[strspn(suffix, "uUlL")];
}

const Token *token_closing(const Token *open) {
    const char closer = strchr("()[]{}<>", *open->text)[1];
    const Token *at = open + 1;
    for (int depth = 1; *at->text; at++) {
        depth += (at->text == open->text) - (*at->text == closer);
        if (depth == 0) break;
    }
    return at;
}

const Token *token_statement_start(const Token *token) {
    while (*token[-1].text && *token[-1].text != '#' && !token_is(token - 1, "; { }")) token--;
    return token;
}

Span token_list_item(const Token *open, unsigned position) {
    const Token *close = token_closing(open), *first = open + 1;
    for (const Token *at = first; at <= close; at++) {
        if (token_is(at, "( [ { <")) {
            at = token_closing(at);
        } else if (at == close || token_is(at, ",")) {
            if (position-- == 0) return (Span){first, at};
            first = at + 1;
        }
    }
    return (Span){0};
}

const Token *span_find(Span span, const char *choices) {
    for (ptrdiff_t i = 0; i < span_length(span); i++)
        if (token_is(span.first + i, choices)) return span.first + i;
    return NULL;
}

bool spans_are_equal(Span a, Span b) {
    if (span_length(a) != span_length(b)) return false;
    for (ptrdiff_t i = 0; i < span_length(a); i++)
        if (a.first[i].text != b.first[i].text) return false;
    return true;
}

const char *span_text(Span span) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Token *at = span.first; at != span.end; at++) {
        if (at != span.first && (at->line != at[-1].line || at->column != at[-1].end_column))
            g_string_append_c(text, ' ');
        g_string_append(text, at->text);
    }
    return g_intern_string(text->str);
}
