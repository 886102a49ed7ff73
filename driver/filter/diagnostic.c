#include "driver/filter/diagnostic.h"

#include "rules/rule.h"

#include <string.h>

enum { FINGERPRINT_LENGTH = 16 };

// Baselines store this, so it must never change within one version of their format.
static char *fingerprint(const Finding *finding, Sources *sources) {
    SourceLine line = source_text_line(sources_text(sources, finding->range.file, NULL), finding->range.line);
    g_autoptr(GString) text = g_string_new(rule_name(finding->rule));
    g_string_append_c(text, ' ');
    for (size_t i = 0; i < line.length && !g_str_has_prefix(line.start + i, "//"); i++)
        if (g_ascii_isgraph(line.start[i])) g_string_append_c(text, line.start[i]);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    return g_strndup(digest, FINGERPRINT_LENGTH);
}

Diagnostic *diagnostic_new(Finding *finding, const Job *origin, Sources *sources) {
    Diagnostic *diagnostic = g_new(Diagnostic, 1);
    *diagnostic =
        (Diagnostic){.finding = finding, .origin = origin, .fingerprint = fingerprint(finding, sources)};
    return diagnostic;
}

void diagnostic_free(Diagnostic *diagnostic) {
    if (!diagnostic) return;
    finding_free(diagnostic->finding);
    g_free(diagnostic->fingerprint);
    json_decref(diagnostic->confirmation);
    g_free(diagnostic->confirmation_text);
    g_free(diagnostic);
}

static int compare(const void *left, const void *right) {
    const Diagnostic *first = *(const Diagnostic *const *)left, *second = *(const Diagnostic *const *)right;
    const Finding *a = first->finding, *b = second->finding;
    int order = source_compare(a->range, b->range);
    if (order == 0) order = (int)a->rule - (int)b->rule;
    if (order == 0) order = (int)b->severity - (int)a->severity;
    if (order == 0) order = strcmp(first->origin->path, second->origin->path);
    return order != 0 ? order : strcmp(a->message, b->message);
}

void diagnostics_sort(GPtrArray *diagnostics) {
    g_ptr_array_sort(diagnostics, compare);
}

void diagnostics_filter(GPtrArray *diagnostics, bool (*keep)(Diagnostic *, void *), void *data) {
    guint kept = 0;
    for (guint i = 0; i < diagnostics->len; i++) {
        Diagnostic *diagnostic = g_steal_pointer(&diagnostics->pdata[i]);
        if (keep(diagnostic, data))
            diagnostics->pdata[kept++] = diagnostic;
        else
            diagnostic_free(diagnostic);
    }
    g_ptr_array_set_size(diagnostics, (int)kept);
}
