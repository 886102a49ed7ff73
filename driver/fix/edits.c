#include "driver/fix/edits.h"

#include <string.h>

static void file_fix_free(void *data) {
    g_array_unref(((FileFix *)data)->splices);
    g_free(data);
}

bool edits_locate(const SourceText *text, uint32_t line, uint32_t column, size_t *offset) {
    SourceLine whole = source_text_line(text, line);
    if (!whole.start || column == 0 || column - 1 > whole.length) return false;
    *offset = (size_t)(whole.start - text->bytes) + column - 1;
    return true;
}

static bool to_splice(const FixEdit *edit, const SourceText *text, Splice *splice) {
    if (!text) return false;
    g_autoptr(GString) replacement = g_string_new(edit->text);
    g_string_replace(replacement, "\n", source_text_line_end(text), 0);
    *splice = (Splice){.text = g_intern_string(replacement->str), .length = replacement->len};
    return edits_locate(text, edit->range.line, edit->range.column, &splice->start) &&
           edits_locate(text, edit->range.end_line, edit->range.end_column, &splice->end) &&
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

// One guard or barrier may mend several findings.
static bool is_taken_already(const FileFix *file, Splice splice) {
    for (guint i = 0; i < file->splices->len; i++) {
        const Splice *taken = &g_array_index(file->splices, Splice, i);
        if (splice.start == taken->start && splice.end == taken->end && splice.text == taken->text)
            return true;
    }
    return false;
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
    if (!name) return;
    FileFix *file = file_fix(files, name, sources);
    guint before = file->splices->len;
    for (guint i = 0; i < edits->len; i++) {
        const FixEdit *edit = &g_array_index(edits, FixEdit, i);
        Splice splice;
        const bool is_placed = edit->range.file == name && to_splice(edit, file->text, &splice);
        if (is_placed && is_taken_already(file, splice)) continue;
        if (!is_placed || !is_free(file, splice)) {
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

GPtrArray *edits_collect(const GPtrArray *diagnostics, Sources *sources) {
    GPtrArray *files = g_ptr_array_new_with_free_func(file_fix_free);
    for (guint i = 0; i < diagnostics->len; i++) take_fix(files, diagnostics->pdata[i], sources);
    for (guint i = files->len; i-- > 0;) {
        FileFix *file = files->pdata[i];
        g_array_sort(file->splices, compare_splices);
        if (file->findings == 0) g_ptr_array_remove_index(files, i);
    }
    return files;
}

GString *edits_spliced(const FileFix *file, size_t start, size_t end, guint first, guint last) {
    const char *bytes = file->text->bytes;
    GString *result = g_string_new(NULL);
    for (guint i = first; i < last; i++) {
        const Splice *splice = &g_array_index(file->splices, Splice, i);
        g_string_append_len(result, bytes + start, (gssize)(splice->start - start));
        g_string_append(result, splice->text);
        start = splice->end;
    }
    return g_string_append_len(result, bytes + start, (gssize)(end - start));
}

GString *edits_mended_text(const FileFix *file) {
    return edits_spliced(file, 0, file->text->length, 0, file->splices->len);
}

size_t edits_moved(const FileFix *file, size_t offset) {
    size_t added = 0, removed = 0;
    for (guint i = 0; i < file->splices->len; i++) {
        const Splice *splice = &g_array_index(file->splices, Splice, i);
        if (offset < splice->end) return MIN(offset, splice->start) + added - removed;
        added += splice->length;
        removed += splice->end - splice->start;
    }
    return offset + added - removed;
}
