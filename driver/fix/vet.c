// Decides which of the proposed fixes are made.
#include "driver/answers.h"
#include "driver/error.h"
#include "driver/files.h"
#include "driver/fix.h"
#include "driver/fix/reach.h"
#include "driver/fix/trial.h"

typedef struct {
    Sources *sources;
    const Options *options;
    GPtrArray *jobs;     // Of Job *: all that may read an edited file.
    GPtrArray *proposed; // Of Diagnostic *,
    GPtrArray *accepted; // and those of them whose fixes have passed a trial together.
} Vetting;

static const char *edited_file(const Diagnostic *diagnostic) {
    const GArray *edits = diagnostic->finding->fix;
    const char *name = edits->len > 0 ? g_array_index(edits, FixEdit, 0).range.file : NULL;
    return name ? path_identity(name) : NULL;
}

static void drop(const Diagnostic *diagnostic, const char *why) {
    const Finding *finding = diagnostic->finding;
    tell("note", "%s:%u is not fixed: %s", finding->range.file, finding->range.line, why);
    g_array_set_size(finding->fix, 0);
}

// Most fixes pass, so they are tried together, and then by halves if some don't.
static bool accept_among(Vetting *vetting, guint first, guint count, GError **error) {
    if (count == 0) return true;
    const guint accepted = vetting->accepted->len;
    for (guint i = first; i < first + count; i++)
        g_ptr_array_add(vetting->accepted, vetting->proposed->pdata[i]);
    g_autofree char *objection = NULL;
    if (!trial_run(vetting->accepted, vetting->jobs, vetting->sources, vetting->options, &objection, error))
        return false;
    if (!objection) return true;
    g_ptr_array_set_size(vetting->accepted, (int)accepted);
    if (count > 1)
        return accept_among(vetting, first, count / 2, error) &&
               accept_among(vetting, first + (count / 2), count - (count / 2), error);
    drop(vetting->proposed->pdata[first], objection);
    return true;
}

// Of Job *: the translation units that may include an edited file, though this run has not linted them.
static GPtrArray *other_includers(Plan *plan, const GPtrArray *jobs, const GPtrArray *proposed) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL), known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < proposed->len; i++)
        g_hash_table_add(files, (char *)edited_file(proposed->pdata[i]));
    for (guint i = 0; i < jobs->len; i++)
        g_hash_table_add(known, (char *)path_identity(((const Job *)jobs->pdata[i])->path));
    GPtrArray *others = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    for (guint i = 0; i < proposed->len; i++)
        reach_add_includers(plan, ((const Diagnostic *)proposed->pdata[i])->origin, files, known, others);
    return others;
}

bool fixes_vet(GPtrArray *diagnostics, Plan *plan, const GPtrArray *jobs, const Options *options,
               GError **error) {
    g_autoptr(GPtrArray) proposed = g_ptr_array_new(), accepted = g_ptr_array_new();
    for (guint i = 0; i < diagnostics->len; i++) {
        Diagnostic *diagnostic = diagnostics->pdata[i];
        const char *file = edited_file(diagnostic);
        if (!file) continue;
        if (settings_exclude(diagnostic->origin->settings, file))
            drop(diagnostic, "the file is excluded");
        else if (!reach_is_in_project(plan, diagnostic->origin, file))
            drop(diagnostic, "the file is outside the project");
        else
            g_ptr_array_add(proposed, diagnostic);
    }
    g_autoptr(GPtrArray) others = other_includers(plan, jobs, proposed), all = g_ptr_array_new();
    g_ptr_array_extend(all, (GPtrArray *)jobs, NULL, NULL);
    g_ptr_array_extend(all, others, NULL, NULL);
    if (jobs_answer(others, options, error) &&
        accept_among(&(Vetting){plan->sources, options, all, proposed, accepted}, 0, proposed->len, error))
        return true;
    for (guint i = 0; i < proposed->len; i++)
        g_array_set_size(((Diagnostic *)proposed->pdata[i])->finding->fix, 0);
    return false;
}

bool fix_passes_trial(Diagnostic *diagnostic, const GPtrArray *jobs, Sources *sources,
                      const Options *options) {
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, diagnostic);
    g_autofree char *objection = NULL;
    return edited_file(diagnostic) && trial_run(alone, jobs, sources, options, &objection, NULL) &&
           !objection;
}
