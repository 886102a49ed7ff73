// Pairs findings with entries. An entry with `via` stands for one launch or caller of the faulty line; one
// without stands for the line, however it is reached.
#include "driver/filter/baseline.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/filter/baseline_file.h"
#include "driver/filter/staleness.h"

typedef struct {
    json_t *json;
    bool is_taken;
} Entry;

// What an entry and a finding share besides the file and the fingerprint.
typedef enum { LIKE_IN_LINE, LIKE_WITHOUT_VIA, LIKE_IN_VIA_FILE, LIKE_IN_VIA_LINE } Likeness;

// A diagnostic or one of its repeats.
typedef struct {
    Diagnostic *diagnostic;
    json_t *json; // The entry that would record it.
    bool has_via, is_listed;
} Sighting;

// A diagnostic with all its repeats.
typedef struct {
    GArray *sightings;      // Of Sighting; the diagnostic's own is first.
    const Sighting *direct; // The one with no via, if the line goes wrong by itself.
    const Entry *whole;     // The entry without `via` that stands for them all, if any.
} Fault;

typedef struct {
    const char *path;
    GArray *entries;     // Of Entry.
    GHashTable *waiting; // From a key_of to a GQueue of Entry *.
    GPtrArray *faults;   // Of Fault *, in the order of the diagnostics.
    GHashTable *hidden;  // Of Diagnostic *.
} Baseline;

static char *key_of(const json_t *entry, Likeness likeness) {
    const char *via = likeness >= LIKE_IN_VIA_FILE ? entry_field(entry, "via") : NULL;
    const char *via_line = likeness == LIKE_IN_VIA_LINE ? entry_field(entry, "via_fingerprint") : NULL;
    return g_strdup_printf("%u %s %s %s\n%s", likeness, entry_field(entry, "fingerprint"),
                           via_line ? via_line : "", entry_field(entry, "file"), via ? via : "");
}

static void offer(Baseline *baseline, Entry *entry, Likeness likeness) {
    g_autofree char *key = key_of(entry->json, likeness);
    GQueue *queue = g_hash_table_lookup(baseline->waiting, key);
    if (!queue) {
        queue = g_queue_new();
        g_hash_table_insert(baseline->waiting, g_steal_pointer(&key), queue);
    }
    g_queue_push_tail(queue, entry);
}

static void offer_entries(Baseline *baseline, const json_t *entries) {
    g_array_set_size(baseline->entries, (guint)json_array_size(entries));
    for (guint i = 0; i < baseline->entries->len; i++) {
        Entry *entry = &g_array_index(baseline->entries, Entry, i);
        *entry = (Entry){.json = json_array_get(entries, i)};
        bool has_via = entry_field(entry->json, "via") != NULL;
        offer(baseline, entry, LIKE_IN_LINE);
        offer(baseline, entry, has_via ? LIKE_IN_VIA_FILE : LIKE_WITHOUT_VIA);
        if (has_via) offer(baseline, entry, LIKE_IN_VIA_LINE);
    }
}

static const Entry *take(Baseline *baseline, const Sighting *sighting, Likeness likeness) {
    g_autofree char *key = key_of(sighting->json, likeness);
    GQueue *queue = g_hash_table_lookup(baseline->waiting, key);
    Entry *entry = NULL;
    while (queue && (entry = g_queue_pop_head(queue)) && entry->is_taken) continue;
    if (entry) entry->is_taken = true;
    return entry;
}

static Sighting *sighting_at(const Fault *fault, guint index) {
    return &g_array_index(fault->sightings, Sighting, index);
}

static Fault *fault_new(Diagnostic *diagnostic, const char *folder, Sources *sources,
                        Fingerprints *fingerprints) {
    Fault *fault = g_new(Fault, 1);
    *fault = (Fault){.sightings = g_array_new(false, false, sizeof(Sighting))};
    g_array_set_size(fault->sightings, diagnostic->repeats->len + 1);
    for (guint i = 0; i < fault->sightings->len; i++) {
        Diagnostic *seen = i == 0 ? diagnostic : diagnostic->repeats->pdata[i - 1];
        Sighting *sighting = sighting_at(fault, i);
        *sighting = (Sighting){.diagnostic = seen,
                               .json = entry_new(seen, folder, sources, fingerprints),
                               .has_via = diagnostic_via(seen).file != NULL};
        if (!sighting->has_via) fault->direct = sighting;
    }
    return fault;
}

static void fault_free(void *data) {
    Fault *fault = data;
    for (guint i = 0; i < fault->sightings->len; i++) json_decref(sighting_at(fault, i)->json);
    g_array_unref(fault->sightings);
    g_free(fault);
}

// The sighting to report, or NULL. An includer that sees the line without a launch adds nothing to one that
// has a launch.
static const Sighting *first_unlisted(const Fault *fault) {
    for (guint i = 0; i < fault->sightings->len && !fault->whole; i++) {
        const Sighting *sighting = sighting_at(fault, i);
        if (!sighting->is_listed && (sighting->has_via || fault->sightings->len == 1)) return sighting;
    }
    return NULL;
}

static void pair_vias(Baseline *baseline, Likeness likeness) {
    for (guint i = 0; i < baseline->faults->len; i++) {
        const Fault *fault = baseline->faults->pdata[i];
        for (guint j = 0; j < fault->sightings->len && !fault->whole; j++) {
            Sighting *sighting = sighting_at(fault, j);
            if (sighting->has_via && !sighting->is_listed)
                sighting->is_listed = take(baseline, sighting, likeness) != NULL;
        }
    }
}

// The closest likeness goes first, so that what is left over is the finding that is new.
static void pair(Baseline *baseline) {
    for (guint i = 0; i < baseline->faults->len; i++) {
        Fault *fault = baseline->faults->pdata[i];
        if (fault->direct) fault->whole = take(baseline, fault->direct, LIKE_WITHOUT_VIA);
    }
    pair_vias(baseline, LIKE_IN_VIA_LINE);
    pair_vias(baseline, LIKE_IN_VIA_FILE);
    for (guint i = 0; i < baseline->faults->len; i++) {
        Fault *fault = baseline->faults->pdata[i];
        const Sighting *sighting = first_unlisted(fault);
        if (sighting) fault->whole = take(baseline, sighting, LIKE_WITHOUT_VIA);
    }
    for (guint i = 0; i < baseline->faults->len; i++) {
        const Fault *fault = baseline->faults->pdata[i];
        if (fault->direct && first_unlisted(fault) == fault->direct)
            sighting_at(fault, 0)->is_listed = take(baseline, fault->direct, LIKE_IN_LINE) != NULL;
    }
}

static bool rewrite(const Baseline *baseline, Staleness *staleness, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (guint i = 0; i < baseline->faults->len; i++) {
        const Fault *fault = baseline->faults->pdata[i];
        g_hash_table_add(baseline->hidden, sighting_at(fault, 0)->diagnostic);
        if (fault->whole && !staleness_can_judge(staleness, fault->whole->json))
            g_ptr_array_add(entries,
                            fault->whole->json); // It may stand for launches that this run didn't see.
        else if (fault->direct)
            g_ptr_array_add(entries, fault->direct->json);
        else
            for (guint j = 0; j < fault->sightings->len; j++)
                g_ptr_array_add(entries, sighting_at(fault, j)->json);
    }
    for (guint i = 0; i < baseline->entries->len; i++) {
        const Entry *entry = &g_array_index(baseline->entries, Entry, i);
        if (!entry->is_taken && !staleness_can_judge(staleness, entry->json))
            g_ptr_array_add(entries, entry->json);
    }
    return baseline_file_write(baseline->path, entries, error);
}

static void hide_listed(const Baseline *baseline) {
    for (guint i = 0; i < baseline->faults->len; i++) {
        const Fault *fault = baseline->faults->pdata[i];
        Diagnostic *diagnostic = sighting_at(fault, 0)->diagnostic;
        const Sighting *unlisted = first_unlisted(fault);
        if (!unlisted)
            g_hash_table_add(baseline->hidden, diagnostic);
        else if (unlisted->diagnostic != diagnostic)
            diagnostic_show_repeat(diagnostic, unlisted->diagnostic);
    }
}

static void remark_on_stale(const Baseline *baseline, Staleness *staleness, Sources *sources,
                            GPtrArray *remarks) {
    const json_t *first = NULL;
    unsigned count = 0;
    for (guint i = 0; i < baseline->entries->len; i++) {
        const Entry *entry = &g_array_index(baseline->entries, Entry, i);
        if (!entry->is_taken && staleness_can_judge(staleness, entry->json) && count++ == 0)
            first = entry->json;
    }
    if (count == 0) return;
    const char *rule = entry_field(first, "rule");
    g_ptr_array_add(remarks,
                    g_strdup_printf("%s has %u stale %s %s in %s, which would hide that bug if it came back; "
                                    "run with --write-baseline to drop %s",
                                    sources_name(sources, baseline->path), count,
                                    count == 1 ? "entry, for" : "entries, such as one for",
                                    rule ? rule : "a finding", entry_field(first, "file"),
                                    count == 1 ? "it" : "them"));
}

static bool is_shown(Diagnostic *diagnostic, void *hidden) {
    return !g_hash_table_contains(hidden, diagnostic);
}

static bool apply_one(const char *path, GPtrArray *diagnostics, const Plan *plan, const Options *options,
                      GPtrArray *remarks, GError **error) {
    json_auto_t *stored = baseline_file_read(path, options->write_baseline, error);
    if (!stored) return false;
    g_autofree char *spelled_folder = g_path_get_dirname(path);
    const char *folder = path_identity(spelled_folder);
    g_autoptr(Fingerprints) fingerprints = fingerprints_new(plan->sources);
    g_autoptr(Staleness) staleness = staleness_new(path, folder, plan, options, fingerprints);

    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(fault_free);
    g_autoptr(GHashTable) hidden = g_hash_table_new(NULL, NULL);
    Baseline baseline = {path, entries, waiting, faults, hidden};
    offer_entries(&baseline, stored);
    for (guint i = 0; i < diagnostics->len; i++) {
        Diagnostic *diagnostic = diagnostics->pdata[i];
        if (g_strcmp0(diagnostic->origin->settings->baseline, path) == 0)
            g_ptr_array_add(faults, fault_new(diagnostic, folder, plan->sources, fingerprints));
    }
    pair(&baseline);

    if (options->write_baseline) {
        if (!rewrite(&baseline, staleness, error)) return false;
    } else {
        hide_listed(&baseline);
        remark_on_stale(&baseline, staleness, plan->sources, remarks);
    }
    diagnostics_filter(diagnostics, is_shown, hidden);
    return true;
}

bool baseline_apply(GPtrArray *diagnostics, const Plan *plan, const GPtrArray *jobs, const Options *options,
                    GPtrArray *remarks, GError **error) {
    g_autoptr(GHashTable) applied = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < jobs->len; i++) {
        char *path = ((const Job *)jobs->pdata[i])->settings->baseline;
        if (path && g_hash_table_add(applied, path) &&
            !apply_one(path, diagnostics, plan, options, remarks, error))
            return false;
    }
    return !options->write_baseline || g_hash_table_size(applied) > 0 ||
           fail(error, "--write-baseline needs files to lint, and --baseline FILE or the 'baseline' setting");
}
