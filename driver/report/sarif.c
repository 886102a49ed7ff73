// SARIF 2.1.0, for code scanning services and editors. Its levels are spelled as cudalint's severities are.
#include "driver/report/report.h"

#include "driver/files.h"
#include "driver/filter/fingerprint.h"
#include "rules/rule.h"

#include <string.h>

static const char schema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
static const char root_id[] = "%SRCROOT%";

// GitHub refuses a longer description of a rule.
enum { LONGEST_DESCRIPTION = 1024 };

// A single brace would belong to a placeholder, in any message string (section 3.11.5).
static json_t *message_string(const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    return json_from_text(escaped->str);
}

// Brackets before a parenthesis would be a link (section 3.11.6).
static json_t *message(const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "](", "\\](", 0);
    return json_pack("{so}", "text", message_string(escaped->str));
}

static json_t *artifact(const RunReport *report, const char *name) {
    const char *path = sources_identity(report->plan->sources, name);
    const char *below = path_below(sources_current_folder(report->plan->sources), path);
    g_autofree char *uri =
        below ? g_uri_escape_string(below, "/", false) : g_filename_to_uri(path, NULL, NULL);
    return json_pack("{ss ss*}", "uri", uri, "uriBaseId", below ? root_id : NULL);
}

static json_t *region(const RunReport *report, SourceRange range) {
    const SourceText *text = sources_text(report->plan->sources, range.file, NULL);
    json_t *json =
        json_pack("{sI sI}", "startLine", (json_int_t)MAX(range.line, 1), "startColumn",
                  (json_int_t)source_text_character_column(text, range.line, MAX(range.column, 1)));
    if (range.end_line == 0 || range.end_column == 0) return json;
    json_object_set_new(json, "endLine", json_integer(range.end_line));
    json_object_set_new(json, "endColumn",
                        json_integer(source_text_character_column(text, range.end_line, range.end_column)));
    return json;
}

static json_t *location(const RunReport *report, SourceRange range) {
    if (!range.file) return json_object();
    return json_pack("{s{so so}}", "physicalLocation", "artifactLocation", artifact(report, range.file),
                     "region", region(report, range));
}

static json_t *related_locations(const RunReport *report, const Finding *finding) {
    json_t *locations = json_array();
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        json_t *json = location(report, place->range);
        json_object_update_new(json,
                               json_pack("{si so}", "id", (int)i + 1, "message", message(place->message)));
        json_array_append_new(locations, json);
    }
    return locations;
}

static json_t *fixes(const RunReport *report, const Finding *finding) {
    const char *file = finding->fix->len > 0 ? g_array_index(finding->fix, FixEdit, 0).range.file : NULL;
    if (!file) return NULL;
    json_auto_t *replacements = json_array();
    for (guint i = 0; i < finding->fix->len; i++) {
        const FixEdit *edit = &g_array_index(finding->fix, FixEdit, i);
        if (edit->range.file != file) return NULL;
        json_array_append_new(replacements,
                              json_pack("{so s{so}}", "deletedRegion", region(report, edit->range),
                                        "insertedContent", "text", json_from_text(edit->text)));
    }
    return json_pack("[{s[{so sO}]}]", "artifactChanges", "artifactLocation", artifact(report, file),
                     "replacements", replacements);
}

// Equal lines in one file are told apart by a count, which `seen` keeps.
static char *unique_fingerprint(const Finding *finding, Fingerprints *fingerprints, GHashTable *seen) {
    const char *fingerprint = fingerprint_at(fingerprints, finding->rule, finding->range);
    char *key = g_strconcat(fingerprint, finding->range.file, NULL);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(seen, key)) + 1;
    g_hash_table_insert(seen, key, GUINT_TO_POINTER(count));
    return g_strdup_printf("%s:%u", fingerprint, count);
}

static json_t *result(const RunReport *report, const Diagnostic *diagnostic, Fingerprints *fingerprints,
                      GHashTable *seen) {
    const Finding *finding = diagnostic->finding;
    g_autofree char *text = g_strjoin("\nhelp: ", finding->message, finding->help, NULL);
    g_autofree char *fingerprint = unique_fingerprint(finding, fingerprints, seen);
    return json_pack("{ss si ss so s[o] so s{ss} so* s{sO sO*}}", "ruleId", rule_name(finding->rule),
                     "ruleIndex", (int)finding->rule, "level", severity_name(finding->severity), "message",
                     message(text), "locations", location(report, finding->range), "relatedLocations",
                     related_locations(report, finding), "partialFingerprints", "cudalint/v1", fingerprint,
                     "fixes", fixes(report, finding), "properties", "witness", finding->witness,
                     "confirmation", diagnostic->confirmation);
}

// The summary, and the first paragraph of "Why it goes wrong" if the page has one and it fits.
static char *full_description(RuleId rule) {
    g_autofree char *summary = rule_summary(rule);
    g_auto(GStrv) paragraphs = g_strsplit(rule_page(rule), "\n\n", 5);
    if (g_strv_length(paragraphs) < 5 || !g_str_has_prefix(paragraphs[2], "## Why") ||
        strlen(summary) + strlen(paragraphs[3]) >= LONGEST_DESCRIPTION)
        return g_steal_pointer(&summary);
    return g_strdelimit(g_strjoin(" ", summary, paragraphs[3], NULL), "\n", ' ');
}

static json_t *rule_descriptors(void) {
    json_t *rules = json_array();
    for (RuleId rule = 0; rule <= RULE_unused_suppression; rule++) {
        g_autofree char *summary = rule_summary(rule);
        g_autofree char *description = full_description(rule);
        json_t *help = message(description);
        json_object_set_new(help, "markdown", message_string(rule_page(rule)));
        json_array_append_new(rules, json_pack("{ss so so so s{ss sb}}", "id", rule_name(rule),
                                               "shortDescription", message(summary), "fullDescription",
                                               message(description), "help", help, "defaultConfiguration",
                                               "level", severity_name(rule_usual_severity(rule)), "enabled",
                                               rule_is_on_by_default(rule)));
    }
    return rules;
}

static json_t *invocation(const RunReport *report) {
    json_t *notifications = json_array();
    bool successful = true;
    for (guint i = 0; i < report->jobs->len; i++) {
        const Job *job = report->jobs->pdata[i];
        if (job_status(job) == STATUS_COMPLETE) continue;
        bool failed = job_fails_run(job);
        successful = successful && !failed;
        g_autofree char *reason = report_reason(report, job);
        json_array_append_new(notifications,
                              json_pack("{ss so s[{s{so}}]}", "level", failed ? "error" : "warning",
                                        "message", message(reason), "locations", "physicalLocation",
                                        "artifactLocation", artifact(report, job->name)));
    }
    return json_pack("{sb so}", "executionSuccessful", successful, "toolExecutionNotifications",
                     notifications);
}

void report_sarif(const RunReport *report, GString *out) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Fingerprints) fingerprints = fingerprints_new(report->plan->sources);
    json_t *results = json_array();
    for (guint i = 0; i < report->diagnostics->len; i++)
        json_array_append_new(results, result(report, report->diagnostics->pdata[i], fingerprints, seen));
    g_autofree char *root = g_build_path("/", path_identity("."), "/", NULL);
    g_autofree char *root_uri = g_filename_to_uri(root, NULL, NULL);
    json_t *tool = json_pack("{s{ss ss so}}", "driver", "name", "cudalint", "version", CUDALINT_VERSION,
                             "rules", rule_descriptors());
    json_t *run = json_pack("{so s[o] s{s{ss}} ss s[sss] so}", "tool", tool, "invocations",
                            invocation(report), "originalUriBaseIds", root_id, "uri", root_uri, "columnKind",
                            "unicodeCodePoints", "newlineSequences", "\r\n", "\n", "\r", "results", results);
    append_json(out, json_pack("{ss ss s[o]}", "$schema", schema, "version", "2.1.0", "runs", run));
}
