#include "driver/fix.h"

#include "driver/error.h"
#include "driver/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CONTEXT_LINES = 3 };

typedef struct {
    size_t start, end;
    const char *text;
} Splice;

typedef struct {
    const char *name;
    const SourceText *text;
    GArray *splices; // Of Splice, in order, none overlapping.
    unsigned findings;
} FileFix;

static void file_fix_free(void *data) {
    g_array_unref(((FileFix *)data)->splices);
    g_free(data);
}

static bool locate(const SourceText *text, uint32_t line, uint32_t column, size_t *offset) {
    SourceLine whole = source_text_line(text, line);
    if (!whole.start || column == 0 || column - 1 > whole.length) return false;
    *offset = (size_t)(whole.start - text->bytes) + column - 1;
    return true;
}

static bool to_splice(const FixEdit *edit, const SourceText *text, Splice *splice) {
    splice->text = edit->text;
    return locate(text, edit->range.line, edit->range.column, &splice->start) &&
           locate(text, edit->range.end_line, edit->range.end_column, &splice->end) &&
           splice->start <= splice->end;
}

static bool is_free(const FileFix *file, Splice splice) {
    for (guint i = 0; i < file->splices->len; i++) {
        const Splice *taken = &g_array_index(file->splices, Splice, i);
        if (splice.start == taken->start || (splice.start < taken->end && taken->start < splice.end))
            return false;
    }
    return true;
}

static FileFix *file_fix(GPtrArray *files, const char *name, Sources *sources) {
    for (guint i = files->len; i-- > 0;)
        if (((FileFix *)files->pdata[i])->name == name) return files->pdata[i];
    FileFix *file = g_new(FileFix, 1);
    *file = (FileFix){name, sources_text(sources, name, NULL), g_array_new(false, false, sizeof(Splice)), 0};
    g_ptr_array_add(files, file);
    return file;
}

// A fix that spans files could be left half done, so it is not taken.
static void take_fix(GPtrArray *files, const Diagnostic *diagnostic, Sources *sources) {
    const GArray *edits = diagnostic->finding->fix;
    const char *name = edits->len > 0 ? g_array_index(edits, FixEdit, 0).range.file : NULL;
    if (!name || settings_exclude(diagnostic->origin->settings, path_identity(name))) return;
    FileFix *file = file_fix(files, name, sources);
    guint before = file->splices->len;
    for (guint i = 0; i < edits->len; i++) {
        const FixEdit *edit = &g_array_index(edits, FixEdit, i);
        Splice splice;
        if (edit->range.file != name || !to_splice(edit, file->text, &splice) || !is_free(file, splice)) {
            g_array_set_size(file->splices, before);
            return;
        }
        g_array_append_val(file->splices, splice);
    }
    file->findings++;
}

static int compare_splices(const void *left, const void *right) {
    const Splice *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

// Of FileFix *.
static GPtrArray *collect_fixes(const GPtrArray *diagnostics, Sources *sources) {
    GPtrArray *files = g_ptr_array_new_with_free_func(file_fix_free);
    for (guint i = 0; i < diagnostics->len; i++) take_fix(files, diagnostics->pdata[i], sources);
    for (guint i = files->len; i-- > 0;) {
        FileFix *file = files->pdata[i];
        g_array_sort(file->splices, compare_splices);
        if (file->findings == 0) g_ptr_array_remove_index(files, i);
    }
    return files;
}

// The bytes from `start` to `end`, with the splices from `first` up to `last` made in them.
static GString *spliced(const FileFix *file, size_t start, size_t end, guint first, guint last) {
    const char *bytes = file->text->bytes, *line_end = bytes + strcspn(bytes, "\r\n");
    const char *newline = *line_end == '\r' ? "\r" : "\n";
    if (g_str_has_prefix(line_end, "\r\n")) newline = "\r\n";
    GString *result = g_string_new(NULL);
    for (guint i = first; i < last; i++) {
        const Splice *splice = &g_array_index(file->splices, Splice, i);
        g_string_append_len(result, bytes + start, (gssize)(splice->start - start));
        g_autoptr(GString) text = g_string_new(splice->text);
        g_string_replace(text, "\n", newline, 0);
        g_string_append(result, text->str);
        start = splice->end;
    }
    return g_string_append_len(result, bytes + start, (gssize)(end - start));
}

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
        g_autoptr(GString) replacement = spliced(file, from, to, first, cursor->next);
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

void fixes_print_diff(const GPtrArray *diagnostics, Sources *sources, GString *out) {
    g_autoptr(GPtrArray) files = collect_fixes(diagnostics, sources);
    for (guint i = 0; i < files->len; i++) {
        const FileFix *file = files->pdata[i];
        g_autofree char *name = path_relative(path_identity("."), path_identity(file->name));
        const char *tab = strchr(name, ' ') ? "\t" : ""; // It tells patch where such a name ends.
        g_string_append_printf(out, "--- a/%s%s\n+++ b/%s%s\n", name, tab, name, tab);
        for (DiffCursor cursor = {0}; cursor.next < file->splices->len;) print_hunk(file, &cursor, out);
    }
}

static bool rewrite(const FileFix *file, gint64 analysed_at, GError **error) {
    struct stat status;
    if (stat(file->name, &status) != 0 || access(file->name, W_OK) != 0)
        return fail(error, "%s", g_strerror(errno));
    if (!(status.st_mode & S_IWUSR)) return fail(error, "it is read-only");
    if (file_changed_at(file->name) > analysed_at) return fail(error, "it changed while it was being linted");
    g_autoptr(GString) text = spliced(file, 0, file->text->length, 0, file->splices->len);
    return write_atomically(file->name, text->str, text->len, true, error);
}

bool fixes_apply(const GPtrArray *diagnostics, Sources *sources, gint64 analysed_at, unsigned *fixed) {
    g_autoptr(GPtrArray) files = collect_fixes(diagnostics, sources);
    bool all_written = true;
    for (guint i = 0; i < files->len; i++) {
        const FileFix *file = files->pdata[i];
        g_autoptr(GError) error = NULL;
        if (rewrite(file, analysed_at, &error)) {
            *fixed += file->findings;
        } else {
            tell("error", "%s was not fixed: %s", file->name, error->message);
            all_written = false;
        }
    }
    return all_written;
}
