#include "driver/filter/comments.h"

#include "driver/filter/statements.h"

#include <string.h>

static const char marker[] = "cudalint:";
enum { LONGEST_RAW_DELIMITER = 16 };

typedef struct {
    const SourceText *text;
    GArray *suppressions;
    Statements statements;
} Scan;

static bool is_word_character(char character) {
    return g_ascii_isalnum(character) || character == '_';
}

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

static uint32_t line_of(const Scan *scan, const char *at) {
    return source_text_line_at(scan->text, (size_t)(at - scan->text->bytes));
}

static bool is_comment_or_blank(const char *at) {
    at = skip_blanks(at);
    return !*at || *at == '\r' || *at == '\n' || g_str_has_prefix(at, "//");
}

// The lines a comment covers: its own, and if it stands alone, the comment lines below and one more.
static Suppression place_comment(const Scan *scan, const char *start, const char *end) {
    Suppression place = {.first_line = line_of(scan, start), .last_line = line_of(scan, end)};
    place.follows_code = scan->statements.last_line == place.first_line;
    if (skip_blanks(source_text_line(scan->text, place.first_line).start) != start ||
        !is_comment_or_blank(end))
        return place;
    for (;;) {
        const char *next = source_text_line(scan->text, ++place.last_line).start;
        if (!next || !g_str_has_prefix(skip_blanks(next), "//")) return place;
    }
}

// Whether the marker at `at` opens the comment at `start` or a line of a block comment. After code it may
// also open a second comment, as in: f(); // why // cudalint: ignore[rule]
static bool opens_comment(const char *start, const char *at, bool follows_code) {
    bool is_block = start[1] == '*';
    const char *body = start + 2;
    if (*body == start[1] || *body == '!') body += body[1] == '<' ? 2 : 1; // Doxygen's marks.
    while (at > body && strchr(is_block ? " \t*" : " \t", at[-1])) at--;
    if (at == body) return true;
    if (is_block) return at[-1] == '\n' || at[-1] == '\r';
    return follows_code && at[-1] == '/' && at[-2] == '/';
}

static void add(Scan *scan, Suppression suppression, const char *glob) {
    suppression.glob = g_strdup(glob);
    g_array_append_val(scan->suppressions, suppression);
}

// `at` is the marker, and `end` the end of its line or comment.
static void read_directive(Scan *scan, Suppression suppression, const char *at, const char *end) {
    uint32_t line = line_of(scan, at);
    const char *line_start = source_text_line(scan->text, line).start;
    const char *word = skip_blanks(at + strlen(marker));
    if (!g_str_has_prefix(word, "ignore")) return;
    suppression.whole_file = g_str_has_prefix(word, "ignore-file");
    const char *after = word + strlen(suppression.whole_file ? "ignore-file" : "ignore");
    const char *open = skip_blanks(after);
    const char *close = *open == '[' && open < end ? memchr(open, ']', (size_t)(end - open)) : NULL;
    suppression.range = (SourceRange){NULL, line, (uint32_t)(at - line_start) + 1, line,
                                      (uint32_t)((close ? close + 1 : after) - line_start) + 1};
    if (!close) {
        // "ignore(rule)" or "ignore rule" must not silence everything by accident.
        bool is_bare = open >= end || g_str_has_prefix(open, "*/") || g_str_has_prefix(open, "--");
        add(scan, suppression, is_bare ? "*" : NULL);
        return;
    }
    g_autofree char *list = g_strndup(open + 1, (size_t)(close - open) - 1);
    g_auto(GStrv) globs = g_strsplit(list, ",", -1);
    if (!*globs) add(scan, suppression, NULL);
    for (char **glob = globs; *glob; glob++) add(scan, suppression, g_strstrip(*glob));
}

static const char *read_comment(Scan *scan, const char *start) {
    const char *close = start[1] == '*' ? strstr(start + 2, "*/") : NULL;
    const char *end = close ? close + 2 : start + strcspn(start, start[1] == '*' ? "" : "\r\n");
    const char *at = memmem(start, (size_t)(end - start), marker, strlen(marker));
    Suppression place = at ? place_comment(scan, start, end) : (Suppression){0};
    for (; at; at = memmem(at + 1, (size_t)(end - at - 1), marker, strlen(marker))) {
        SourceLine line = source_text_line(scan->text, line_of(scan, at));
        place.is_mention = !opens_comment(start, at, place.follows_code);
        read_directive(scan, place, at, MIN(end, line.start + line.length));
    }
    return end;
}

// An unclosed quote, as in #error don't, ends with its line.
static const char *skip_quoted(const char *at) {
    char quote = *at++;
    for (; *at && *at != '\r' && *at != '\n'; at++) {
        if (*at == quote) return at + 1;
        if (*at == '\\' && at[1]) at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    }
    return at;
}

static const char *skip_raw_string(const char *quote) {
    size_t length = strnlen(quote + 1, LONGEST_RAW_DELIMITER + 1);
    const char *open = memchr(quote + 1, '(', length);
    if (!open) return skip_quoted(quote);
    g_autofree char *closer = g_strdup_printf(")%.*s\"", (int)(open - quote - 1), quote + 1);
    const char *close = strstr(open, closer);
    return close ? close + strlen(closer) : open + strlen(open);
}

// A name or a number, which may hold a quote as in 1'000, or open a raw string.
static const char *skip_word(const char *start) {
    const char *at = start;
    while (is_word_character(*at) || (*at == '\'' && g_ascii_isdigit(*start))) at++;
    return *at == '"' && at[-1] == 'R' && at - start <= 3 ? skip_raw_string(at) : at;
}

static void clear_suppression(void *suppression) {
    g_free(((Suppression *)suppression)->glob);
}

static const char *read_token(Scan *scan, const char *at) {
    statements_read(&scan->statements, at, line_of(scan, at));
    if (*at == '"' || *at == '\'') return skip_quoted(at);
    return is_word_character(*at) ? skip_word(at) : at + 1;
}

// A formatter may wrap a statement, and leave the comment after its last line or above its first.
static void cover_statement(const Statements *statements, Suppression *suppression) {
    if (suppression->follows_code)
        suppression->first_line = statement_first_line(statements, suppression->first_line);
    else
        suppression->last_line = statement_last_line(statements, suppression->last_line);
}

GArray *read_suppressions(const SourceText *text) {
    GArray *suppressions = g_array_new(false, false, sizeof(Suppression));
    g_array_set_clear_func(suppressions, clear_suppression);
    if (!text || !strstr(text->bytes, marker)) return suppressions;
    Scan scan = {text, suppressions, statements_begin()};
    for (const char *at = source_text_line(text, 1).start; *at;) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
            at = read_comment(&scan, at);
        else
            at = g_ascii_isspace(*at) ? at + 1 : read_token(&scan, at);
    }
    for (guint i = 0; i < suppressions->len; i++)
        cover_statement(&scan.statements, &g_array_index(suppressions, Suppression, i));
    statements_clear(&scan.statements);
    return suppressions;
}
