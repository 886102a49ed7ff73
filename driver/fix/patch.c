// The fixes as a unified diff.
#include "driver/files.h"
#include "driver/fix.h"
#include "driver/fix/edits.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

// patch counts lines by LF alone. These go to the start of the line at `offset`, or past its end, and then
// `lines` further.
static size_t lines_back(const SourceText *text, size_t offset, unsigned lines) {
    for (; offset > 0; offset--)
        if (text->bytes[offset - 1] == '\n' && lines-- == 0) break;
    return offset;
}

static size_t lines_on(const SourceText *text, size_t offset, unsigned lines) {
    while (offset < text->length)
        if (text->bytes[offset++] == '\n' && lines-- == 0) break;
    return offset;
}

static unsigned append_lines(GString *out, char sign, const char *bytes, size_t length) {
    unsigned count = 0;
    for (const char *end = bytes + length; bytes < end; count++) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        const char *next = newline ? newline + 1 : end;
        g_string_append_c(out, sign);
        g_string_append_len(out, bytes, next - bytes);
        if (!newline) g_string_append(out, "\n\\ No newline at end of file\n");
        bytes = next;
    }
    return count;
}

typedef struct {
    guint next;     // The first splice not yet printed.
    int line_shift; // Lines added so far, less those removed.
} DiffCursor;

static bool next_starts_before(const FileFix *file, guint next, size_t offset) {
    return next < file->splices->len && g_array_index(file->splices, Splice, next).start < offset;
}

static void print_hunk(const FileFix *file, DiffCursor *cursor, GString *out) {
    const SourceText *text = file->text;
    const Splice *splices = &g_array_index(file->splices, Splice, 0);
    size_t start = lines_back(text, splices[cursor->next].start, CONTEXT_LINES), done = start;
    g_autoptr(GString) body = g_string_new(NULL);
    unsigned kept = 0, removed = 0, added = 0;
    do {
        guint first = cursor->next;
        size_t from = lines_back(text, splices[first].start, 0), to = 0;
        do to = lines_on(text, splices[cursor->next++].end, 0);
        while (next_starts_before(file, cursor->next, to + (to == text->length)));
        g_autoptr(GString) replacement = edits_spliced(file, from, to, first, cursor->next);
        kept += append_lines(body, ' ', text->bytes + done, from - done);
        removed += append_lines(body, '-', text->bytes + from, to - from);
        added += append_lines(body, '+', replacement->str, replacement->len);
        done = to;
    } while (next_starts_before(file, cursor->next, lines_on(text, done, 2 * CONTEXT_LINES)));
    kept += append_lines(body, ' ', text->bytes + done, lines_on(text, done, CONTEXT_LINES - 1) - done);

    int line = 1;
    for (size_t i = 0; i < start; i++) line += text->bytes[i] == '\n';
    g_string_append_printf(out, "@@ -%d,%u +%d,%u @@\n%s", line, kept + removed, line + cursor->line_shift,
                           kept + added, body->str);
    cursor->line_shift += (int)added - (int)removed;
}

// As git writes it: in quotes if it needs C's escapes, and with a tab after it if it has a space.
static void print_name(const char *start, const char *side, const char *name, GString *out) {
    g_autofree char *escaped = g_strescape(name, NULL);
    const char *quote = g_str_equal(escaped, name) ? "" : "\"";
    g_string_append_printf(out, "%s %s%s/%s%s%s\n", start, quote, side, escaped, quote,
                           strchr(name, ' ') ? "\t" : "");
}

void fixes_print_diff(const GPtrArray *diagnostics, Sources *sources, GString *out) {
    g_autoptr(GPtrArray) files = edits_collect(diagnostics, sources);
    for (guint i = 0; i < files->len; i++) {
        const FileFix *file = files->pdata[i];
        g_autofree char *name = path_relative(path_identity("."), path_identity(file->name));
        print_name("---", "a", name, out);
        print_name("+++", "b", name, out);
        for (DiffCursor cursor = {0}; cursor.next < file->splices->len;) print_hunk(file, &cursor, out);
    }
}
