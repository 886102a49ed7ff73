// Writes the fixes into the user's files.
#include "driver/error.h"
#include "driver/files.h"
#include "driver/fix.h"
#include "driver/fix/edits.h"

static bool rewrite(const FileFix *file, gint64 analysed_at, GError **error) {
    if (file_changed_at(file->name) > analysed_at) return fail(error, "it changed while it was being linted");
    g_autoptr(GString) text = edits_mended_text(file);
    return write_user_file(file->name, text->str, text->len, error);
}

bool fixes_apply(const GPtrArray *diagnostics, Sources *sources, gint64 analysed_at, unsigned *fixed) {
    g_autoptr(GPtrArray) files = edits_collect(diagnostics, sources);
    bool all_written = true;
    for (guint i = 0; i < files->len; i++) {
        const FileFix *file = files->pdata[i];
        g_autoptr(GError) error = NULL;
        if (rewrite(file, analysed_at, &error)) {
            *fixed += file->findings;
            tell("note", "fixed %u finding%s in %s", file->findings, file->findings == 1 ? "" : "s",
                 file->name);
        } else {
            tell("error", "%s was not fixed: %s", file->name, error->message);
            all_written = false;
        }
    }
    return all_written;
}
