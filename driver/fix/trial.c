#include "driver/fix/trial.h"

#include "driver/answers.h"
#include "driver/error.h"
#include "driver/files.h"
#include "driver/fix/edits.h"
#include "driver/fix/reach.h"
#include "driver/link/analysis.h"
#include "rules/rule.h"

// Both are keyed by path_identity.
typedef struct {
    GHashTable *edits; // To FileFix.
    GHashTable *texts; // To the mended SourceText.
} Mending;

// A finding's rule, and its place in the mended text. `is_mended` if `range` is one in that text already.
static char *finding_key(const Mending *mending, RuleId rule, SourceRange range, bool is_mended) {
    const FileFix *edits = g_hash_table_lookup(mending->edits, range.file);
    size_t offset = 0;
    if (!edits || !edits_locate(is_mended ? g_hash_table_lookup(mending->texts, range.file) : edits->text,
                                range.line, range.column, &offset))
        return g_strdup_printf("%d %u:%u %s", rule, range.line, range.column, range.file);
    return g_strdup_printf("%d %zu %s", rule, is_mended ? offset : edits_moved(edits, offset), range.file);
}

// A worker's paths start where its compiler runs, and its columns count a byte order mark.
static SourceRange resolved(const Mending *mending, const Job *job, SourceRange range) {
    g_autofree char *path = path_absolute(job->directory, range.file ? range.file : job->path);
    range.file = path_identity(path);
    const SourceText *text = g_hash_table_lookup(mending->texts, range.file);
    if (text && range.line == 1) range.column -= (uint32_t)(skip_byte_order_mark(text->bytes) - text->bytes);
    return range;
}

// From each finding_key to the Finding.
static GHashTable *findings_of(const Mending *mending, const Job *job) {
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)finding_free);
    const json_t *findings = json_object_get(job->answer, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        Finding *finding = finding_from_json(json_array_get(findings, i));
        finding->range = resolved(mending, job, finding->range);
        g_hash_table_insert(found, finding_key(mending, finding->rule, finding->range, job->overlay),
                            finding);
    }
    return found;
}

// `mended` holds the finding_key of those that the fixes are for.
static char *objection_to(const Mending *mending, GHashTable *mended, const Job *original, const Job *trial,
                          Sources *sources) {
    if (job_status(trial) != STATUS_COMPLETE && !g_str_equal(job_reason(trial), job_reason(original)))
        return g_strdup_printf("%s could then not be linted in full: %s", original->name, job_reason(trial));
    g_autoptr(GHashTable) before = findings_of(mending, original), after = findings_of(mending, trial);
    GHashTableIter each;
    g_hash_table_iter_init(&each, after);
    for (void *key, *value; g_hash_table_iter_next(&each, &key, &value);) {
        const Finding *finding = value;
        if (g_hash_table_contains(mended, key)) return g_strdup("the finding would remain");
        if (!g_hash_table_contains(before, key) && original->settings->rules[finding->rule].enabled)
            return g_strdup_printf("%s would then have %s at %s:%u", original->name, rule_name(finding->rule),
                                   sources_name(sources, finding->range.file), finding->range.line);
    }
    return NULL;
}

static bool reads_any(const Job *job, const GPtrArray *files) {
    for (guint i = 0; i < files->len; i++)
        if (reach_has_read(job, path_identity(((const FileFix *)files->pdata[i])->name))) return true;
    return false;
}

typedef struct {
    GHashTable *texts;
    GPtrArray *originals, *trials; // In step.
    GPtrArray *programs;           // Of trials.
    GHashTable *known_programs;
} Rerun;

static Job *trial_for(const Rerun *rerun, Job *original) {
    guint index = rerun->trials->len;
    if (!g_ptr_array_find(rerun->originals, original, &index)) {
        g_ptr_array_add(rerun->originals, original);
        g_ptr_array_add(rerun->trials, job_new_trial(original, rerun->texts));
    }
    return rerun->trials->pdata[index];
}

static void add_with_programs(const Rerun *rerun, Job *original) {
    trial_for(rerun, original);
    for (guint i = 0; original->programs && i < original->programs->len; i++) {
        GPtrArray *members = original->programs->pdata[i];
        if (!g_hash_table_add(rerun->known_programs, members)) continue;
        GPtrArray *program = g_ptr_array_new();
        for (guint j = 0; j < members->len; j++)
            g_ptr_array_add(program, trial_for(rerun, members->pdata[j]));
        g_ptr_array_add(rerun->programs, program);
    }
}

bool trial_run(const GPtrArray *diagnostics, const GPtrArray *jobs, Sources *sources, const Options *options,
               char **objection, GError **error) {
    g_autoptr(GPtrArray) files = edits_collect(diagnostics, sources);
    g_autoptr(GHashTable) edits = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) texts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)source_text_free);
    const Mending mending = {edits, texts};
    for (guint i = 0; i < files->len; i++) {
        FileFix *file = files->pdata[i];
        GString *text = edits_mended_text(file);
        const size_t length = text->len;
        char *identity = (char *)path_identity(file->name);
        g_hash_table_insert(edits, identity, file);
        g_hash_table_insert(texts, identity, source_text_new(g_string_free(text, false), length));
    }
    g_autoptr(GHashTable) mended = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < diagnostics->len; i++) {
        const Finding *finding = ((const Diagnostic *)diagnostics->pdata[i])->finding;
        SourceRange range = finding->range;
        range.file = path_identity(range.file);
        g_hash_table_add(mended, finding_key(&mending, finding->rule, range, false));
    }

    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) known_programs = g_hash_table_new(NULL, NULL);
    const Rerun rerun = {texts, originals, trials, programs, known_programs};
    for (guint i = 0; i < jobs->len; i++)
        if (job_status(jobs->pdata[i]) != STATUS_FAILED && reads_any(jobs->pdata[i], files))
            add_with_programs(&rerun, jobs->pdata[i]);
    if (!jobs_answer(trials, options, error) || !programs_analyse(programs, options, error)) return false;
    *objection = NULL;
    for (guint i = 0; i < trials->len && !*objection; i++) {
        const Job *original = originals->pdata[i], *trial = trials->pdata[i];
        if (job_status(trial) == STATUS_FAILED)
            return fail(error, "%s was not fixed, as its mended text could not be linted: %s", original->name,
                        job_reason(trial));
        *objection = objection_to(&mending, mended, original, trial, sources);
    }
    return true;
}
