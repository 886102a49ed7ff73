#include "rules/repeats.h"

#include "rules/rule.h"

const RelatedPlace *finding_launch(const Finding *finding) {
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        if (place->is_launch && place->range.file) return place;
    }
    return NULL;
}

static guint hash_start(const void *key) {
    const SourceRange *range = key;
    return g_direct_hash(range->file) + (range->line * 8191) + range->column;
}

static gboolean equal_starts(const void *a, const void *b) {
    return source_same_start(*(const SourceRange *)a, *(const SourceRange *)b);
}

// What has been kept at one place.
typedef struct {
    bool has_rule[RULE_COUNT];
    const Finding *fault; // The first error or warning.
} Kept;

// Whether this is the first finding of its rule and place under its launch.
static bool add_launch(GHashTable *launches, const Finding *finding, const Kept *place) {
    const RelatedPlace *launch = finding_launch(finding);
    return launch && g_hash_table_add(launches, g_strdup_printf("%p %u %u %u %s", (const void *)place,
                                                                finding->rule, launch->range.line,
                                                                launch->range.column, launch->range.file));
}

// These say what a whole function lacks, wherever they point.
static bool is_about_function(const Finding *finding) {
    return g_str_has_prefix(rule_name(finding->rule), "torch-");
}

// A helper that loads or stores may serve one call for one buffer, and another for another.
static bool come_by_other_calls(const Finding *a, const Finding *b) {
    return a->caller.file && b->caller.file && !source_same_start(a->caller, b->caller);
}

// Two findings at one place have one cause, and the earlier rule is the nearer to it. A note neither hides
// another rule's finding nor is hidden by one, and nor is a rule that is off by default hidden.
static bool keep(Kept *place, GHashTable *launches, const Finding *finding) {
    bool is_new_launch = add_launch(launches, finding, place);
    if (place->has_rule[finding->rule]) return is_new_launch;
    bool is_fault = finding->severity != SEVERITY_NOTE && !is_about_function(finding);
    if (is_fault && place->fault && !come_by_other_calls(place->fault, finding) &&
        rule_is_on_by_default(finding->rule))
        return false;
    place->has_rule[finding->rule] = true;
    if (is_fault && !place->fault) place->fault = finding;
    return true;
}

GPtrArray *findings_without_repeats(const GPtrArray *findings) {
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    g_autoptr(GHashTable) places = g_hash_table_new_full(hash_start, equal_starts, g_free, g_free);
    g_autoptr(GHashTable) launches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (!g_hash_table_contains(places, &finding->range))
            g_hash_table_insert(places, g_memdup2(&finding->range, sizeof finding->range), g_new0(Kept, 1));
        if (finding->range.file && keep(g_hash_table_lookup(places, &finding->range), launches, finding))
            g_ptr_array_add(kept, finding);
        else
            finding_free(finding);
    }
    return kept;
}
