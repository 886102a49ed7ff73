// The JSON format: one object with every finding and the status of every file.
#include "driver/report/report.h"

#include "driver/filter/fingerprint.h"

enum { JSON_FORMAT_VERSION = 1 };

void append_json(GString *out, json_t *json) {
    g_autofree char *text = json_dumps(json, JSON_INDENT(2));
    g_string_append_printf(out, "%s\n", text);
    json_decref(json);
}

static json_t *diagnostic_to_json(const Diagnostic *diagnostic, Fingerprints *fingerprints) {
    const Finding *finding = diagnostic->finding;
    json_t *json = finding_to_json(finding);
    json_object_set_new(json, "fingerprint",
                        json_string(fingerprint_at(fingerprints, finding->rule, finding->range)));
    if (diagnostic->confirmation) json_object_set(json, "confirmation", diagnostic->confirmation);
    return json;
}

static json_t *input_to_json(const RunReport *report, const Input *input) {
    const Job *job = input_job(input);
    g_autofree char *reason = report_reason(report, job);
    json_t *json =
        json_pack("{so ss so sI sI}", "file", json_from_text(input->name), "status",
                  file_status_name(job_status(job)), "reason", json_from_text(reason), "kernels_seen",
                  job_count(job, "kernels_seen"), "kernels_analysed", job_count(job, "kernels_analysed"));
    g_autofree char *loss = report_loss(report, job);
    if (loss) json_object_set_new(json, "lost", json_from_text(loss));
    g_autoptr(Coverage) coverage = coverage_of_input(report->plan->sources, input);
    json_object_update_new(json, coverage_to_json(report, coverage));
    if (input->through->len == 0) return json;
    json_t *includers = json_array();
    for (guint i = 0; i < input->through->len; i++)
        json_array_append_new(includers, json_from_text(((const Job *)input->through->pdata[i])->name));
    json_object_set_new(json, "linted_through", includers);
    return json;
}

static json_t *why_to_json(const Why *why) {
    json_t *sentences = json_array();
    for (guint i = 0; i < why->sentences->len; i++)
        json_array_append_new(sentences, json_from_text(why->sentences->pdata[i]));
    return sentences;
}

void report_json(const RunReport *report, GString *out) {
    g_autoptr(Fingerprints) fingerprints = fingerprints_new(report->plan->sources);
    json_t *findings = json_array(), *files = json_array();
    for (guint i = 0; i < report->diagnostics->len; i++)
        json_array_append_new(findings, diagnostic_to_json(report->diagnostics->pdata[i], fingerprints));
    for (guint i = 0; i < report->plan->inputs->len; i++)
        json_array_append_new(files, input_to_json(report, report->plan->inputs->pdata[i]));
    append_json(out, json_pack("{si so so so*}", "version", JSON_FORMAT_VERSION, "findings", findings,
                               "files", files, "why", report->why ? why_to_json(report->why) : NULL));
}
