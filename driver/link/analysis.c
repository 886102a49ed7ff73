#include "driver/link/analysis.h"

#include "driver/error.h"
#include "driver/run/pool.h"

static const char *const SHARED_OUT[] = {"findings", "kernels", "gaps", "why"};

static const char *text_in(const json_t *json, const char *key) {
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

static bool same_in(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

// The first element of `array` that agrees with `like` in all of `keys`, or NULL.
static const json_t *find_like(const json_t *array, const json_t *like, const char *const *keys) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *const *key = keys;
        while (*key && same_in(json_array_get(array, i), like, *key)) key++;
        if (!*key) return json_array_get(array, i);
    }
    return NULL;
}

static void give(const Job *job, const char *key, json_t *value) {
    json_array_append(json_object_get(job->answer, key), value);
}

void job_add_gap(Job *job, GapReason reason, const json_t *place, char *detail) {
    g_autofree char *message = gap_message(reason, detail);
    const json_int_t line = MAX(json_integer_value(json_object_get(place, "line")), 1);
    json_auto_t *gap =
        json_pack("{ss sI sI sn ss so}", "file", text_in(place, "file"), "line", line, "end_line", line,
                  "kernel", "reason", gap_reason_name(reason), "message", json_from_text(message));
    give(job, "gaps", gap);
    g_free(detail);
}

// What a file's analysis alone gave is set aside, since a function is judged by the callers that it has.
static void set_aside(Job *job) {
    if (job->answer_alone) return;
    job->answer_alone = json_copy(job->answer);
    for (size_t i = 0; i < G_N_ELEMENTS(SHARED_OUT); i++)
        json_object_set_new(job->answer, SHARED_OUT[i], json_array());
}

static Job *member_at(const GPtrArray *members, const char *file) {
    for (guint i = 0; i < members->len; i++)
        if (g_strcmp0(((const Job *)members->pdata[i])->path, file) == 0) return members->pdata[i];
    return NULL;
}

static Job *member_with_finding(const GPtrArray *members, const json_t *finding) {
    static const char *const PLACE[] = {"line", "column", "rule", "file", NULL};
    for (guint i = 0; i < members->len; i++)
        if (find_like(json_object_get(((const Job *)members->pdata[i])->answer_alone, "findings"), finding,
                      PLACE))
            return members->pdata[i];
    return NULL;
}

// A baseline names the file that a finding came through. So a finding stays with the file that gave it alone,
// and one that is new goes to the file of its launch, or else to the first that it names.
static void share_finding(const GPtrArray *members, json_t *json) {
    Finding *finding = finding_from_json(json);
    Job *owner = member_with_finding(members, json), *named = member_at(members, finding->range.file);
    bool is_asked_for = !owner || (named && !named->is_companion);
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        Job *member = member_at(members, place->range.file);
        if (member && (!named || place->is_launch)) named = member;
        is_asked_for |= member && !member->is_companion;
    }
    json_object_set_new(json, "concerns_the_run", json_boolean(is_asked_for));
    give(owner ? owner : named ? named : members->pdata[0], "findings", json);
    finding_free(finding);
}

static bool has_kernel(const Job *job, const json_t *kernel) {
    static const char *const PLACE[] = {"end_line", "name", NULL};
    return find_like(json_object_get(job->answer_alone, "kernels"), kernel, PLACE) != NULL;
}

static bool has_gap(const GPtrArray *members, const Job *job, const json_t *gap) {
    const Job *holder = member_at(members, text_in(gap, "file"));
    if (!json_is_string(json_object_get(gap, "kernel")))
        return holder ? holder == job
                      : g_ptr_array_find_with_equal_func(job->dependencies, text_in(gap, "file"), g_str_equal,
                                                         NULL);
    json_auto_t *kernel = json_pack("{sO}", "name", json_object_get(gap, "kernel"));
    return find_like(json_object_get(job->answer_alone, "kernels"), kernel,
                     (const char *const[]){"name", NULL}) ||
           (holder == job && g_str_equal(text_in(gap, "reason"), gap_reason_name(GAP_UNKNOWN_KERNEL)));
}

static void share_coverage(const Job *joined, const Job *member) {
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach(json_object_get(joined->answer, "kernels"), index, item) {
        const Job *holder = member_at(joined->members, text_in(item, "file"));
        if (holder ? holder == member : has_kernel(member, item)) give(member, "kernels", item);
    }
    json_array_foreach(json_object_get(joined->answer, "gaps"), index,
                       item) if (has_gap(joined->members, member, item)) give(member, "gaps", item);
}

static void share_explanation(const Job *joined) {
    const Job *member = member_at(joined->members, joined->why_file);
    for (guint i = 0; i < joined->members->len && (!member || member->is_companion); i++)
        member = joined->members->pdata[i];
    json_array_extend(json_object_get(member->answer, "why"), json_object_get(joined->answer, "why"));
}

static void share_out(const Job *joined) {
    const GPtrArray *members = joined->members;
    if (job_status(joined) == STATUS_FAILED) return;
    for (guint i = 0; i < members->len; i++) set_aside(members->pdata[i]);
    for (guint i = 0; i < members->len; i++) share_coverage(joined, members->pdata[i]);
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach(json_object_get(joined->answer, "findings"), index, finding)
        share_finding(members, finding);
    share_explanation(joined);
}

static void keep_own_findings(const Job *job) {
    static const char *const PLACE[] = {"line", "column", "file", NULL};
    json_auto_t *joined = json_copy(json_object_get(job->answer, "findings"));
    size_t index = 0;
    json_t *finding = NULL;
    json_array_foreach(json_object_get(job->answer_alone, "findings"), index,
                       finding) if (!find_like(joined, finding, PLACE)) give(job, "findings", finding);
}

static void tell_cost(const Job *joined) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < joined->members->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", ((const Job *)joined->members->pdata[i])->name);
    if (joined->from_cache)
        tell("note", "one program, from the cache: %s", names->str);
    else
        tell("note", "one program, in %" G_GINT64_FORMAT " ms: %s", joined->microseconds / 1000, names->str);
}

static void conclude(const Job *joined) {
    bool is_whole = job_status(joined) != STATUS_FAILED;
    if (!is_whole) {
        const Job *root = joined->members->pdata[0];
        tell("warning", "%s was not linted together with the other files of its program: %s", root->name,
             job_reason(joined));
        for (guint i = 0; i < joined->members->len; i++)
            job_add_gap(joined->members->pdata[i], GAP_NOT_JOINED, NULL,
                        g_strdup_printf("its program could not be analysed: %s", job_reason(joined)));
    }
    for (guint i = 0; i < joined->members->len; i++)
        is_whole &= job_status(joined->members->pdata[i]) == STATUS_COMPLETE;
    for (guint i = 0; i < joined->members->len; i++) {
        const Job *member = joined->members->pdata[i];
        if (!is_whole || member->has_unseen_callers) keep_own_findings(member);
    }
}

bool programs_analyse(const GPtrArray *programs, const Options *options, GError **error) {
    g_autoptr(GPtrArray) joined = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    for (guint i = 0; i < programs->len; i++) g_ptr_array_add(joined, job_new_joined(programs->pdata[i]));
    if (joined->len > 0 && !pool_run(joined, options, error)) return false;
    for (guint i = 0; i < joined->len; i++) share_out(joined->pdata[i]);
    for (guint i = 0; i < joined->len; i++) conclude(joined->pdata[i]);
    for (guint i = 0; options->stats && i < joined->len; i++) tell_cost(joined->pdata[i]);
    return true;
}
