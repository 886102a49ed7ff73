#include "driver/error.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMES_LISTED = 8 };

bool fail(GError **error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (error) *error = g_error_new_valist(g_quark_from_static_string("cudalint"), 0, format, values);
    va_end(values);
    return false;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (*a != b[j - 1]);
            size_t inserted = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, inserted);
        }
    }
    return row[length];
}

bool fail_unknown(GError **error, const char *kind, const char *name, const char *const *known) {
    const char *nearest = "";
    size_t least = G_MAXSIZE, count = 0;
    for (; known[count]; count++) {
        // A name that is only cut short is as near as one slip of the finger.
        size_t distance = *name && strstr(known[count], name) ? 1 : edit_distance(name, known[count]);
        if (distance >= least) continue;
        least = distance;
        nearest = known[count];
    }
    if (least <= strlen(name) / 2 || count > MOST_NAMES_LISTED)
        return fail(error, "unknown %s '%s'; did you mean '%s'?", kind, name, nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return fail(error, "unknown %s '%s'; the choices are %s", kind, name, all);
}

// Unicode's Bidi_Control characters, and its separators of lines and paragraphs.
static bool steers_layout(gunichar character) {
    return character == 0x061C || character == 0x200E || character == 0x200F ||
           (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

void append_printable(GString *out, const char *text, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    const char *plain = valid;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isprint(*at)) continue;
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iscntrl(character) && !steers_layout(character)) continue;
        g_string_append_len(out, plain, at - plain);
        g_string_append_printf(out, "<U+%04X>", character);
        plain = g_utf8_next_char(at);
    }
    g_string_append(out, plain);
}

void append_printable_line(GString *out, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    append_printable(out, line, strlen(line));
    g_string_append_c(out, '\n');
}

void tell(const char *level, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_autoptr(GString) line = g_string_new(NULL);
    append_printable_line(line, "cudalint: %s: %s", level, message);
    fputs(line->str, stderr);
}
