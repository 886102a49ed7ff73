#include "analyzer/coverage/ledger.h"

#include "analyzer/ir/hash.h"

static const struct {
    const char *name;
    bool counts;
    const char *remedy;
} REASONS[] = {
#define GAP(id, name, counts, remedy) {name, counts, remedy},
#include "analyzer/coverage/gaps.def"
#undef GAP
};

const char *property_name(Property property) {
    static const char *const NAMES[PROPERTY_COUNT] = {"bounds", "barriers", "races"};
    return NAMES[property];
}

const char *gap_reason_name(GapReason reason) {
    return REASONS[reason].name;
}

bool gap_reason_counts(GapReason reason) {
    return REASONS[reason].counts;
}

char *gap_message(GapReason reason, const char *detail) {
    return g_strjoin("; ", detail, REASONS[reason].remedy, NULL);
}

static void clear_gap(void *gap) {
    g_free(((Gap *)gap)->detail);
}

static void clear_premise(void *premise) {
    g_free(((Premise *)premise)->text);
}

static void clear_proof(void *proof) {
    g_ptr_array_unref(((Proof *)proof)->contract);
    g_free(((Proof *)proof)->obstacle);
}

Ledger *ledger_new(SourceRange asked) {
    Ledger *ledger = g_new(Ledger, 1);
    *ledger = (Ledger){.asked = asked,
                       .gaps = g_array_new(false, false, sizeof(Gap)),
                       .premises = g_array_new(false, false, sizeof(Premise)),
                       .proofs = g_array_new(false, false, sizeof(Proof)),
                       .explanations = g_ptr_array_new_with_free_func(g_free),
                       .known = g_hash_table_new(NULL, NULL),
                       .ran = g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(ledger->gaps, clear_gap);
    g_array_set_clear_func(ledger->premises, clear_premise);
    g_array_set_clear_func(ledger->proofs, clear_proof);
    return ledger;
}

void ledger_free(Ledger *ledger) {
    g_array_unref(ledger->gaps);
    g_array_unref(ledger->premises);
    g_array_unref(ledger->proofs);
    g_ptr_array_unref(ledger->explanations);
    g_hash_table_unref(ledger->known);
    g_hash_table_unref(ledger->ran);
    g_free(ledger);
}

static uint64_t hash_start(SourceRange range) {
    return hash_mix(hash_mix((uintptr_t)range.file, range.line), range.column);
}

static bool is_news(Ledger *ledger, const IrFunction *kernel, uint64_t hash) {
    return g_hash_table_add(ledger->known, hash_key(hash_mix((uintptr_t)kernel, hash)));
}

void ledger_gap(Ledger *ledger, GapReason reason, const IrFunction *kernel, SourceRange range,
                const char *format, ...) {
    const IrFunction *pattern = kernel ? kernel->pattern : NULL;
    if (!range.file && kernel) range = kernel->range;
    if (!range.file ||
        !is_news(ledger, pattern, hash_mix(hash_mix(hash_start(range), range.end_line), reason)))
        return;
    va_list values;
    va_start(values, format);
    const Gap gap = {reason, range, pattern, g_strdup_vprintf(format, values)};
    va_end(values);
    g_array_append_val(ledger->gaps, gap);
}

void ledger_assume_for(Ledger *ledger, Property property, const IrFunction *kernel, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    if (is_news(ledger, kernel->pattern, g_str_hash(text)))
        g_array_append_vals(ledger->premises, &(Premise){kernel->pattern, g_steal_pointer(&text), property},
                            1);
}

void ledger_add_proof(Ledger *ledger, Proof proof) {
    g_array_append_val(ledger->proofs, proof);
    if (proof.obstacle && ledger_asks_about(ledger, proof.range))
        ledger_explain(ledger, "the proof of %s for '%s' stops here: %s", property_name(proof.reached),
                       proof.kernel->name, proof.obstacle);
}

bool ledger_asks_about(const Ledger *ledger, SourceRange range) {
    const SourceRange asked = ledger->asked;
    if (!asked.file || !range.file || asked.line < range.line || asked.line > MAX(range.line, range.end_line))
        return false;
    g_autofree char *file = g_canonicalize_filename(range.file, NULL);
    return g_str_equal(file, asked.file);
}

void ledger_explain(Ledger *ledger, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    if (is_news(ledger, NULL, g_str_hash(text)))
        g_ptr_array_add(ledger->explanations, g_steal_pointer(&text));
}

static void *line_key(const char *file, uint32_t line) {
    return hash_key(hash_mix((uintptr_t)file, line));
}

// Each line has the last column at which a statement that ran starts.
void ledger_note_ran(Ledger *ledger, SourceRange statement) {
    void *key = line_key(statement.file, statement.line);
    if (GPOINTER_TO_UINT(g_hash_table_lookup(ledger->ran, key)) < statement.column)
        g_hash_table_insert(ledger->ran, key, GUINT_TO_POINTER(statement.column));
}

bool ledger_has_run(const Ledger *ledger, SourceRange range) {
    for (uint32_t line = range.line; line <= range.end_line; line++) {
        const uint32_t column =
            GPOINTER_TO_UINT(g_hash_table_lookup(ledger->ran, line_key(range.file, line)));
        if (column >= (line == range.line ? range.column : 1) &&
            (line < range.end_line || column < range.end_column))
            return true;
    }
    return false;
}

void ledger_merge(Ledger *ledger, const Ledger *other) {
    for (guint i = 0; i < other->gaps->len; i++) {
        const Gap *gap = &g_array_index(other->gaps, Gap, i);
        ledger_gap(ledger, gap->reason, gap->kernel, gap->range, "%s", gap->detail);
    }
    for (guint i = 0; i < other->premises->len; i++) {
        const Premise *premise = &g_array_index(other->premises, Premise, i);
        ledger_assume_for(ledger, premise->property, premise->kernel, "%s", premise->text);
    }
    for (guint i = 0; i < other->explanations->len; i++)
        ledger_explain(ledger, "%s", (const char *)other->explanations->pdata[i]);
}
