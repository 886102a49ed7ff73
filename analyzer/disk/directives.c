// A lexer that knows just enough C++ (comments, literals, spliced lines) to tell a directive from a '#'
// elsewhere. It reads a project's headers far faster than a preprocessor would.
#include "analyzer/disk/directives.h"

#include <string.h>

typedef struct {
    const char *start, *at, *end;
} Scanner;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool looking_at(const Scanner *scanner, const char *text) {
    size_t length = strlen(text);
    return (size_t)(scanner->end - scanner->at) >= length && memcmp(scanner->at, text, length) == 0;
}

static bool skip(Scanner *scanner, const char *text) {
    bool found = looking_at(scanner, text);
    if (found) scanner->at += strlen(text);
    return found;
}

static void skip_past(Scanner *scanner, const char *text) {
    const char *found = memmem(scanner->at, (size_t)(scanner->end - scanner->at), text, strlen(text));
    scanner->at = found ? found + strlen(text) : scanner->end;
}

static bool skip_splice(Scanner *scanner) {
    return *scanner->at == '\\' &&
           (skip(scanner, "\\\r\n") || skip(scanner, "\\\n") || skip(scanner, "\\\r"));
}

static bool in_line(const Scanner *scanner) {
    return scanner->at < scanner->end && !is_line_end(*scanner->at);
}

static bool skip_comment(Scanner *scanner) {
    if (*scanner->at != '/') return false;
    if (skip(scanner, "/*")) {
        skip_past(scanner, "*/");
        return true;
    }
    if (!skip(scanner, "//")) return false;
    while (in_line(scanner))
        if (!skip_splice(scanner)) scanner->at++;
    return true;
}

static bool skip_raw_string(Scanner *scanner) {
    enum { LONGEST_DELIMITER = 16 };
    if (*scanner->at != '"' || scanner->at == scanner->start || scanner->at[-1] != 'R') return false;
    const char *delimiter = scanner->at + 1;
    const char *open = memchr(delimiter, '(', MIN(LONGEST_DELIMITER + 1, (size_t)(scanner->end - delimiter)));
    if (!open) return false;
    g_autofree char *close = g_strdup_printf(")%.*s\"", (int)(open - delimiter), delimiter);
    scanner->at = open;
    skip_past(scanner, close);
    return true;
}

// Passes a whole literal or one character. An unclosed literal ends with its line.
static void skip_token(Scanner *scanner) {
    if (skip_raw_string(scanner)) return;
    bool after_digit = scanner->at > scanner->start && g_ascii_isxdigit(scanner->at[-1]);
    char quote = *scanner->at++;
    if (quote != '"' && (quote != '\'' || after_digit)) return;
    while (in_line(scanner)) {
        if (skip_splice(scanner)) continue;
        char c = *scanner->at++;
        if (c == quote) return;
        if (c == '\\' && in_line(scanner)) scanner->at++;
    }
}

static Directive read_directive(Scanner *scanner) {
    g_autoptr(GString) line = g_string_new(NULL);
    while (in_line(scanner)) {
        if (skip_splice(scanner)) continue;
        if (skip_comment(scanner)) {
            g_string_append_c(line, ' ');
            continue;
        }
        const char *token = scanner->at;
        skip_token(scanner);
        g_string_append_len(line, token, scanner->at - token);
    }
    const char *name = g_strstrip(line->str);
    const char *rest = name;
    while (g_ascii_isalpha(*rest) || *rest == '_') rest++;
    return (Directive){.name = g_strndup(name, (size_t)(rest - name)), .rest = g_strchug(g_strdup(rest))};
}

static void clear_directive(void *data) {
    Directive *directive = data;
    g_free(directive->name);
    g_free(directive->rest);
}

GArray *directives_scan(const char *text, size_t length) {
    GArray *directives = g_array_new(FALSE, FALSE, sizeof(Directive));
    g_array_set_clear_func(directives, clear_directive);
    if (!length) return directives;
    Scanner scanner = {text, text, text + length};
    skip(&scanner, "\xEF\xBB\xBF");
    bool at_line_start = true;
    size_t braces = 0;
    while (scanner.at < scanner.end) {
        char c = *scanner.at;
        if (g_ascii_isspace(c)) {
            at_line_start |= is_line_end(c);
            scanner.at++;
        } else if (c == '#' && at_line_start) {
            scanner.at++;
            Directive directive = read_directive(&scanner);
            directive.in_braces = braces > 0;
            g_array_append_val(directives, directive);
        } else if (!skip_splice(&scanner) && !skip_comment(&scanner)) {
            if (c == '{') braces++;
            if (c == '}' && braces) braces--;
            at_line_start = false;
            skip_token(&scanner);
        }
    }
    return directives;
}

static bool is_named(const Directive *directive, const char *name) {
    return strcmp(directive->name, name) == 0;
}

bool directive_opens_conditional(const Directive *directive) {
    return is_named(directive, "if") || is_named(directive, "ifdef") || is_named(directive, "ifndef");
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

size_t word_length(const char *text) {
    size_t length = 0;
    while (is_word_character(text[length])) length++;
    return length;
}

bool directives_have_include_guard(const GArray *directives) {
    if (directives->len < 3) return false;
    const Directive *all = &g_array_index(directives, Directive, 0);
    g_autofree char *macro = g_strndup(all[1].rest, word_length(all[1].rest));
    if (!directive_opens_conditional(&all[0]) || !is_named(&all[1], "define") || !strstr(all[0].rest, macro))
        return false;
    guint depth = 1;
    for (guint i = 1; i < directives->len; i++) {
        if (directive_opens_conditional(&all[i])) depth++;
        if (depth == 1 && g_str_has_prefix(all[i].name, "el")) return false;
        if (is_named(&all[i], "endif") && --depth == 0) return i + 1 == directives->len;
    }
    return false;
}

char *directive_header(const Directive *directive) {
    const char opening = directive->rest[0];
    if (!is_named(directive, "include") || (opening != '"' && opening != '<')) return NULL;
    const char *name = directive->rest + 1, *closing = strchr(name, opening == '<' ? '>' : '"');
    return closing ? g_strndup(name, (size_t)(closing - name)) : NULL;
}

void words_scan(const char *text, size_t length, WordVisitor *visit, void *data) {
    if (!length) return;
    Scanner scanner = {text, text, text + length};
    bool follows_operator = false; // As in `operator<<<T>`.
    while (scanner.at < scanner.end) {
        const char *start = scanner.at;
        while (scanner.at < scanner.end &&
               (*start == '<' ? *scanner.at == '<' : is_word_character(*scanner.at)))
            scanner.at++;
        const size_t size = (size_t)(scanner.at - start);
        if (size == 0) {
            if (!skip_comment(&scanner)) skip_token(&scanner);
            continue;
        }
        if (*start != '<' || (size == strlen("<<<") && !follows_operator)) visit(start, size, data);
        follows_operator = size == strlen("operator") && memcmp(start, "operator", size) == 0;
    }
}
