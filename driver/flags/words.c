#include "driver/flags/words.h"

#include <string.h>

typedef enum { KEEP_NEITHER, KEEP_QUOTES, KEEP_QUOTES_AND_BACKSLASHES } Kept;

static GStrv split(const char *text, const char *separators, Kept kept) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    bool quoted = false;
    for (const char *at = text;; at++) {
        if (*at == '\\' && at[1]) {
            if (kept == KEEP_QUOTES_AND_BACKSLASHES) g_string_append_c(word, '\\');
            g_string_append_c(word, *++at);
        } else if (*at == '"') {
            quoted = !quoted;
            if (kept != KEEP_NEITHER) g_string_append_c(word, '"');
        } else if (*at && (quoted || !strchr(separators, *at))) {
            g_string_append_c(word, *at);
        } else {
            if (word->len > 0) g_strv_builder_add(words, word->str);
            g_string_truncate(word, 0);
            if (!*at) return g_strv_builder_end(words);
        }
    }
}

GStrv split_list(const char *value, bool keep_quotes) {
    return split(value, ",", keep_quotes ? KEEP_QUOTES : KEEP_NEITHER);
}

GStrv split_options_file(const char *text) {
    return split(text, " \t\r\n", KEEP_NEITHER);
}

GStrv split_flags_variable(const char *text) {
    return split(text ? text : "", " \t", KEEP_QUOTES_AND_BACKSLASHES);
}

// The quote that closes the apostrophe `at`, which follows `word`; NULL if it is a plain character.
static const char *closing_apostrophe(const char *at, const GString *word) {
    const bool is_inside_name = strpbrk(word->str, "/=") && g_ascii_isalnum(at[-1]);
    return is_inside_name ? NULL : strchr(at + 1, '\'');
}

// Reads one word, and returns what follows it.
static const char *read_command_word(const char *at, GString *word) {
    for (bool quoted = false; *at && (quoted || !g_ascii_isspace(*at)); at++) {
        const char *closing = *at == '\'' && !quoted ? closing_apostrophe(at, word) : NULL;
        if (closing) {
            g_string_append_len(word, at + 1, closing - at - 1);
            at = closing;
        } else if (*at == '"') {
            quoted = !quoted;
        } else {
            if (*at == '\\' && at[1] && (!quoted || strchr("\"\\$`", at[1]))) at++;
            g_string_append_c(word, *at);
        }
    }
    return at;
}

GStrv split_database_command(const char *text) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = text;;) {
        while (g_ascii_isspace(*at)) at++;
        if (!*at) return g_strv_builder_end(words);
        at = read_command_word(at, g_string_truncate(word, 0));
        g_strv_builder_add(words, word->str);
    }
}
