#include "driver/why.h"

#include "driver/coverage.h"
#include "driver/error.h"
#include "rules/rule.h"

Why *why_new(const Options *options, Sources *sources, GError **error) {
    const char *name = sources_name(sources, options->why_file);
    g_autoptr(GError) problem = NULL;
    const SourceText *text = sources_text(sources, name, &problem);
    if (!text) {
        fail(error, "--why: cannot read %s: %s", name, problem ? problem->message : "it is not source text");
        return NULL;
    }
    const char *start = source_text_line(text, options->why_line).start;
    if (!start || !*start) {
        fail(error, "--why: %s has no line %u", name, options->why_line);
        return NULL;
    }
    Why *why = g_new(Why, 1);
    *why = (Why){.place = {.file = name, .line = options->why_line},
                 .sentences = g_ptr_array_new_with_free_func(g_free)};
    return why;
}

void why_free(Why *why) {
    if (!why) return;
    g_ptr_array_unref(why->sentences);
    g_free(why);
}

void why_ask(const Why *why, Sources *sources, Job *job) {
    if (!why) return;
    job->why_file = job->name == why->place.file ? job->path : sources_identity(sources, why->place.file);
    job->why_line = why->place.line;
}

static void add_sentence(Why *why, char *sentence) {
    if (g_ptr_array_find_with_equal_func(why->sentences, sentence, g_str_equal, NULL))
        g_free(sentence);
    else
        g_ptr_array_add(why->sentences, sentence);
}

static void add_from_job(Why *why, Sources *sources, const Job *job, const char *sentence) {
    g_autofree char *shorter = sources_shorten_paths(sources, sentence);
    add_sentence(why, job->name == why->place.file ? g_steal_pointer(&shorter)
                                                   : g_strdup_printf("through %s: %s", job->name, shorter));
}

static void explain_silence(Why *why, Sources *sources, const Job *job) {
    g_autoptr(Coverage) coverage = coverage_of_job(sources, job);
    for (guint i = 0; i < coverage->gaps->len; i++) {
        const CoverageGap *gap = coverage->gaps->pdata[i];
        if (range_holds_line(gap->range, why->place)) add_from_job(why, sources, job, gap->message);
    }
    if (!coverage_has_gap_at(coverage, why->place) && job_drops_line(sources, job, why->place))
        add_from_job(why, sources, job, "the preprocessor drops this line");
}

static void collect_from_job(Why *why, Sources *sources, const Job *job) {
    const json_t *sentences = json_object_get(job->answer, "why");
    for (size_t i = 0; i < json_array_size(sentences); i++) {
        const char *sentence = json_string_value(json_array_get(sentences, i));
        if (sentence) add_from_job(why, sources, job, sentence);
    }
    if (json_array_size(sentences) == 0) explain_silence(why, sources, job);
    const json_t *findings = json_object_get(job->answer, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        Finding *finding = finding_from_json(json_array_get(findings, i));
        // The rules that are off by default would speak of nearly every call.
        if (finding->range.file && finding->range.line == why->place.line &&
            rule_is_on_by_default(finding->rule) && !job->settings->rules[finding->rule].enabled &&
            sources_name_from(sources, job->directory, finding->range.file) == why->place.file)
            add_sentence(
                why, g_strdup_printf("%s finds a fault here, but is switched off", rule_name(finding->rule)));
        finding_free(finding);
    }
}

static void count_findings(Why *why, const GPtrArray *diagnostics) {
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) why->findings[rule] = 0;
    for (guint i = 0; i < diagnostics->len; i++) {
        const Finding *finding = ((const Diagnostic *)diagnostics->pdata[i])->finding;
        if (finding->rule < RULE_COUNT && finding->range.file == why->place.file &&
            finding->range.line == why->place.line)
            why->findings[finding->rule]++;
    }
}

void why_collect(Why *why, Sources *sources, const GPtrArray *jobs, const GPtrArray *diagnostics) {
    if (!why) return;
    for (guint i = 0; i < jobs->len; i++) collect_from_job(why, sources, jobs->pdata[i]);
    if (why->sentences->len == 0)
        add_sentence(why, g_strdup("the analysis of the files that were linted knows nothing of this line"));
    count_findings(why, diagnostics);
}

void why_note_hidden(Why *why, const GPtrArray *diagnostics, const char *cause) {
    if (!why) return;
    const Why before = *why;
    count_findings(why, diagnostics);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (why->findings[rule] < before.findings[rule])
            add_sentence(why,
                         g_strdup_printf("%s finds a fault here, but %s hides it", rule_name(rule), cause));
}
