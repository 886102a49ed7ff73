// Quick fixes, and comments that suppress a finding. Each is tried before it is offered.
#include "driver/files.h"
#include "driver/filter/comments.h"
#include "driver/fix/edits.h"
#include "driver/server/view.h"
#include "driver/unsaved.h"
#include "rules/rule.h"

#include <string.h>

static json_t *action_new(const View *view, const Finding *finding, const char *title, const FileFix *file) {
    json_t *edits = json_array();
    for (guint i = 0; i < file->splices->len; i++) {
        const Splice *splice = &g_array_index(file->splices, Splice, i);
        const SourceRange range = range_between(file->name, file->text, splice->start, splice->end);
        json_array_append_new(edits, json_pack("{so so}", "range", view_range(view, range), "newText",
                                               json_from_text(splice->text)));
    }
    g_autofree char *uri = view_uri(view, file->name);
    return json_pack("{so ss s[o] s{s{so}}}", "title", json_from_text(title), "kind", "quickfix",
                     "diagnostics", view_diagnostic(view, finding), "edit", "changes", uri, edits);
}

// An editor asks at each move of the cursor, and a trial is a whole lint.
static bool is_vetted(const View *view, const Finding *finding) {
    static GHashTable *passed;
    if (!passed) passed = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(passed, finding) && lint_vet_fix(view->lint, finding))
        g_hash_table_add(passed, (void *)finding);
    return g_hash_table_contains(passed, finding);
}

static json_t *fix_action(const View *view, Diagnostic *diagnostic) {
    const Finding *finding = diagnostic->finding;
    if (!is_vetted(view, finding)) return NULL;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, diagnostic);
    g_autoptr(GPtrArray) files = edits_collect(alone, lint_sources(view->lint));
    if (files->len == 0) return NULL;
    g_autofree char *title = g_strdup_printf("Fix %s%s%s", rule_name(finding->rule),
                                             finding->help ? ": " : "", finding->help ? finding->help : "");
    json_t *action = action_new(view, finding, title, files->pdata[0]);
    json_object_set_new(action, "isPreferred", json_true());
    return action;
}

static bool covers(const SourceText *text, uint32_t comment_line, uint32_t line) {
    g_autoptr(GArray) suppressions = read_suppressions(text);
    for (guint i = 0; i < suppressions->len; i++) {
        const Suppression *suppression = &g_array_index(suppressions, Suppression, i);
        if (!suppression->is_mention && suppression->range.line == comment_line &&
            suppression->first_line <= line && line <= suppression->last_line)
            return true;
    }
    return false;
}

// Only Python's parser knows where its strings begin and end, so the file is linted with the comment.
static bool silences_in_python(const View *view, const Finding *finding, const FileFix *file,
                               SourceText *commented, uint32_t line) {
    unsaved_set(file->name, commented);
    g_autoptr(Lint) trial = lint_run(view->options, NULL);
    unsaved_set(file->name, source_text_new(g_strdup(file->text->bytes), file->text->length));
    if (!trial || lint_report(trial).suppressed <= lint_report(view->lint).suppressed) return false;
    for (guint i = 0; i < lint_findings(trial)->len; i++) {
        const Finding *left = lint_findings(trial)->pdata[i];
        if (left->rule == finding->rule && left->range.file == finding->range.file &&
            left->range.line == line)
            return false;
    }
    return true;
}

static bool silences(const View *view, const Finding *finding, const FileFix *file, bool adds_line) {
    GString *bytes = edits_mended_text(file);
    const size_t length = bytes->len;
    g_autoptr(SourceText) commented = source_text_new(g_string_free(bytes, false), length);
    const uint32_t line = finding->range.line + adds_line;
    return is_python_source(file->name)
               ? silences_in_python(view, finding, file, g_steal_pointer(&commented), line)
               : covers(commented, finding->range.line, line);
}

static bool continues_line(const SourceText *text, uint32_t line) {
    const SourceLine above = source_text_line(text, line - 1);
    return above.length > 0 && above.start[above.length - 1] == '\\';
}

static json_t *suppression_action(const View *view, const Finding *finding) {
    // A line of its own would end a macro, or a Python string of one line.
    static const struct {
        const char *opening, *closing; // The second is NULL for a line of its own.
        bool is_python;
    } styles[] = {{"//", NULL, false}, {"/*", " */ ", false}, {"#", NULL, true}};
    const SourceRange range = finding->range;
    const SourceText *text = sources_text(lint_sources(view->lint), range.file, NULL);
    const SourceLine line = source_text_line(text, range.line);
    size_t offset = 0;
    if (finding->rule == RULE_unused_suppression || !edits_locate(text, range.line, range.column, &offset))
        return NULL;
    g_autofree char *indent = g_strndup(line.start, strspn(line.start, " \t"));
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        const bool adds_line = !styles[i].closing;
        if ((adds_line && continues_line(text, range.line)) ||
            (styles[i].is_python && !is_python_source(range.file)))
            continue;
        g_autofree char *comment = g_strdup_printf(
            "%s%s cudalint: ignore[%s]%s", adds_line ? indent : "", styles[i].opening,
            rule_name(finding->rule), adds_line ? source_text_line_end(text) : styles[i].closing);
        const size_t at = adds_line ? (size_t)(line.start - text->bytes) : offset;
        const Splice splice = {at, at, comment, strlen(comment)};
        g_autoptr(GArray) splices = g_array_new(false, false, sizeof(Splice));
        const FileFix file = {
            .name = range.file, .text = text, .splices = g_array_append_val(splices, splice)};
        if (!silences(view, finding, &file, adds_line)) continue;
        g_autofree char *title = g_strdup_printf("Suppress %s here", rule_name(finding->rule));
        return action_new(view, finding, title, &file);
    }
    return NULL;
}

json_t *view_actions(const View *view, const char *name, Range range) {
    json_t *actions = json_array();
    const GPtrArray *diagnostics = lint_report(view->lint).diagnostics;
    for (guint i = 0; i < diagnostics->len; i++) {
        Diagnostic *diagnostic = diagnostics->pdata[i];
        const SourceRange place = diagnostic->finding->range;
        if (place.file != name || (json_int_t)place.line - 1 > range.end.line ||
            MAX(place.line, place.end_line) <= range.start.line)
            continue;
        // Jansson appends no NULL.
        json_array_append_new(actions, fix_action(view, diagnostic));
        json_array_append_new(actions, suppression_action(view, diagnostic->finding));
    }
    return actions;
}
