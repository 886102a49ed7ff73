#include "driver/filter/fingerprint.h"

#include "rules/rule.h"

enum { FINGERPRINT_LENGTH = 16 };

struct Fingerprints {
    Sources *sources;
    GHashTable *by_place; // From "RULE LINE FILE" to the fingerprint.
    GHashTable *by_file;  // From "RULE FILE" to a table from each fingerprint to a GSList of its lines.
};

Fingerprints *fingerprints_new(Sources *sources) {
    Fingerprints *fingerprints = g_new(Fingerprints, 1);
    *fingerprints = (Fingerprints){
        sources, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref)};
    return fingerprints;
}

void fingerprints_free(Fingerprints *fingerprints) {
    g_hash_table_unref(fingerprints->by_place);
    g_hash_table_unref(fingerprints->by_file);
    g_free(fingerprints);
}

static char *digest_of(RuleId rule, SourceLine line) {
    g_autoptr(GString) text = g_string_new(rule_name(rule));
    g_string_append_c(text, ' ');
    for (size_t i = 0; i < line.length && !(line.start[i] == '/' && line.start[i + 1] == '/'); i++)
        if (g_ascii_isgraph(line.start[i])) g_string_append_c(text, line.start[i]);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    return g_strndup(digest, FINGERPRINT_LENGTH);
}

const char *fingerprint_at(Fingerprints *fingerprints, RuleId rule, SourceRange place) {
    g_autofree char *key = g_strdup_printf("%u %u %s", rule, place.line, place.file);
    const char *known = g_hash_table_lookup(fingerprints->by_place, key);
    if (known) return known;
    const SourceText *text = sources_text(fingerprints->sources, place.file, NULL);
    g_autofree char *digest = digest_of(rule, source_text_line(text, place.line));
    known = g_intern_string(digest);
    g_hash_table_insert(fingerprints->by_place, g_steal_pointer(&key), (char *)known);
    return known;
}

static GHashTable *index_lines(RuleId rule, const SourceText *text) {
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_slist_free);
    for (uint32_t line = 1; source_text_line(text, line).start; line++) {
        g_autofree char *digest = digest_of(rule, source_text_line(text, line));
        GSList *lines = g_hash_table_lookup(index, digest),
               *added = g_slist_prepend(NULL, GUINT_TO_POINTER(line));
        if (lines) {
            added->next = lines->next;
            lines->next = added;
        } else {
            g_hash_table_insert(index, g_steal_pointer(&digest), added);
        }
    }
    return index;
}

const GSList *fingerprint_lines(Fingerprints *fingerprints, RuleId rule, const char *file,
                                const char *fingerprint) {
    g_autofree char *key = g_strdup_printf("%u %s", rule, file);
    GHashTable *index = g_hash_table_lookup(fingerprints->by_file, key);
    if (!index) {
        index = index_lines(rule, sources_text(fingerprints->sources, file, NULL));
        g_hash_table_insert(fingerprints->by_file, g_steal_pointer(&key), index);
    }
    return g_hash_table_lookup(index, fingerprint);
}
