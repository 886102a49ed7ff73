#include "driver/flags/words.h"

#include <string.h>

static GStrv split(const char *text, const char *separators, bool keep_quotes) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    bool quoted = false;
    for (const char *at = text;; at++) {
        if (*at == '\\' && at[1]) {
            g_string_append_c(word, *++at);
        } else if (*at == '"') {
            quoted = !quoted;
            if (keep_quotes) g_string_append_c(word, '"');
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
    return split(value, ",", keep_quotes);
}

GStrv split_options_file(const char *text) {
    return split(text, " \t\r\n", false);
}
