#include "driver/filter/diagnostic.h"

#include "rules/repeats.h"

#include <string.h>

Diagnostic *diagnostic_new(Finding *finding, const Job *origin) {
    Diagnostic *diagnostic = g_new(Diagnostic, 1);
    *diagnostic = (Diagnostic){.finding = finding,
                               .origin = origin,
                               .repeats = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free)};
    return diagnostic;
}

void diagnostic_free(Diagnostic *diagnostic) {
    if (!diagnostic) return;
    finding_free(diagnostic->finding);
    g_ptr_array_unref(diagnostic->repeats);
    json_decref(diagnostic->confirmation);
    g_free(diagnostic->confirmation_text);
    g_free(diagnostic);
}

SourceRange diagnostic_via(const Diagnostic *diagnostic) {
    const Finding *finding = diagnostic->finding;
    const char *linted = diagnostic->origin->name;
    const RelatedPlace *launch = finding_launch(finding);
    if (launch && launch->range.file == linted) return launch->range;
    for (guint i = 0; i < finding->related->len && finding->range.file != linted; i++) {
        SourceRange range = g_array_index(finding->related, RelatedPlace, i).range;
        if (range.file == linted) return range;
    }
    return launch ? launch->range : (SourceRange){0};
}

void diagnostic_show_repeat(Diagnostic *diagnostic, Diagnostic *repeat) {
    const Diagnostic shown = *diagnostic;
    diagnostic->finding = repeat->finding;
    diagnostic->origin = repeat->origin;
    repeat->finding = shown.finding;
    repeat->origin = shown.origin;
    g_array_set_size(diagnostic->finding->fix, 0); // It would also change what the other launches run.
}

static int compare(const void *left, const void *right) {
    const Diagnostic *first = *(const Diagnostic *const *)left, *second = *(const Diagnostic *const *)right;
    const Finding *a = first->finding, *b = second->finding;
    int order = source_compare(a->range, b->range);
    if (order == 0) order = (int)a->rule - (int)b->rule;
    if (order == 0) order = (int)b->severity - (int)a->severity;
    return order != 0 ? order : strcmp(first->origin->path, second->origin->path);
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
