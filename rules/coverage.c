#include "rules/coverage.h"

#include "rules/support/advice.h"

// Code is unreached only if it is so in every kernel, launch and instantiation.
static bool is_outdated(const Ledger *ledger, const Gap *gap) {
    return (gap->reason == GAP_DEAD || gap->reason == GAP_HOST_NOT_REACHED ||
            gap->reason == GAP_HOST_BUDGET) &&
           ledger_has_run(ledger, gap->range);
}

static int compare_gaps(const void *a, const void *b) {
    const Gap *left = *(const Gap *const *)a;
    const Gap *right = *(const Gap *const *)b;
    const int order = source_compare(left->range, right->range);
    return order ? order : (int)left->reason - (int)right->reason;
}

static json_t *lines_json(SourceRange range) {
    return json_pack("{s:o, s:i, s:i}", "file", text_json(range.file), "line", (int)range.line, "end_line",
                     (int)MAX(range.line, range.end_line));
}

static json_t *gap_json(GapReason reason, SourceRange range, const char *kernel, const char *detail) {
    g_autofree char *message = gap_message(reason, detail);
    json_t *json = lines_json(range);
    json_object_update_new(json, json_pack("{s:o?, s:s, s:o}", "kernel", text_json(kernel), "reason",
                                           gap_reason_name(reason), "message", text_json(message)));
    return json;
}

static json_t *kernel_json(const char *name, SourceRange range, const char *status) {
    json_t *json = json_pack("{s:o}", "name", text_json(name));
    json_object_update_new(json, lines_json(range));
    json_object_update_new(json, json_pack("{s:s, s:[], s:[]}", "status", status, "proved", "assumes"));
    return json;
}

typedef struct {
    const Facts *facts;
    json_t *kernels, *gaps;
    GHashTable *partial, *unparsed; // Patterns.
    int seen, analysed;
} Coverage;

static void add_gaps(const Coverage *coverage) {
    const Ledger *ledger = coverage->facts->kernels.ledger;
    g_autoptr(GPtrArray) gaps = g_ptr_array_new();
    FOR_EACH_FACT(Gap, gap, ledger->gaps)
    if (!is_outdated(ledger, gap)) g_ptr_array_add(gaps, (void *)gap);
    g_ptr_array_sort(gaps, compare_gaps);
    for (guint i = 0; i < gaps->len; i++) {
        const Gap *gap = gaps->pdata[i];
        json_array_append_new(coverage->gaps, gap_json(gap->reason, gap->range,
                                                       gap->kernel ? gap->kernel->name : NULL, gap->detail));
        if (gap_reason_counts(gap->reason)) g_hash_table_add(coverage->partial, (void *)gap->kernel);
        if (gap->reason == GAP_NOT_PARSED) g_hash_table_add(coverage->unparsed, (void *)gap->kernel);
    }
}

static void add_proof(json_t *kernel, const Proof *proof) {
    for (Property property = 0; property < proof->reached; property++)
        json_array_append_new(json_object_get(kernel, "proved"), json_string(property_name(property)));
    json_t *contract = json_array();
    for (guint i = 0; i < proof->contract->len; i++)
        json_array_append_new(contract, text_json(proof->contract->pdata[i]));
    json_array_extend(json_object_get(kernel, "assumes"), contract);
    json_object_set_new(kernel, "contract", contract);
    if (!proof->obstacle) return;
    json_t *unproved = lines_json(proof->range);
    json_object_update_new(unproved, json_pack("{s:s, s:o}", "property", property_name(proof->reached),
                                               "message", text_json(proof->obstacle)));
    json_object_set_new(kernel, "unproved", unproved);
}

static void add_occupancy(json_t *kernel, const Facts *facts, const LaunchFact *launch) {
    static const char *const LIMITS[] = {[LIMITED_BY_THREADS] = "threads",
                                         [LIMITED_BY_BLOCKS] = "blocks",
                                         [LIMITED_BY_SHARED] = "shared memory"};
    Occupancy occupancy;
    if (!kernel || !launch_occupancy(facts, launch, &occupancy)) return;
    if (!json_object_get(kernel, "occupancy")) json_object_set_new(kernel, "occupancy", json_array());
    json_array_append_new(
        json_object_get(kernel, "occupancy"),
        json_sprintf("%" PRId64 "%% on sm_%d for a block of %" PRId64 " with %" PRId64
                     " shared bytes, as limited by its %s",
                     occupancy.percent, advised_architecture(facts), amounts_product(launch->block),
                     launch->static_shared_bytes + launch->shared_bytes.number, LIMITS[occupancy.limit]));
}

static void add_kernels(Coverage *coverage) {
    const KernelFacts *facts = &coverage->facts->kernels;
    const GPtrArray *kernels = coverage->facts->program->kernels;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < kernels->len; i++) {
        const IrFunction *kernel = kernels->pdata[i];
        IrFunction *pattern = kernel->pattern;
        if (g_hash_table_contains(listed, pattern)) continue;
        const char *status = g_hash_table_contains(coverage->partial, pattern) ? "partial" : "checked";
        json_t *json = kernel_json(kernel->name, kernel->body_range.file ? kernel->body_range : kernel->range,
                                   g_hash_table_contains(facts->started, pattern) ? status : "skipped");
        json_array_append_new(coverage->kernels, json);
        g_hash_table_insert(listed, pattern, json);
        coverage->seen++;
        coverage->analysed += g_hash_table_contains(facts->finished, pattern) &&
                              !g_hash_table_contains(coverage->unparsed, pattern);
    }
    for (guint i = 0; i < facts->launches->len; i++) {
        const LaunchFact *launch = facts->launches->pdata[i];
        add_occupancy(g_hash_table_lookup(listed, launch->kernel->pattern), coverage->facts, launch);
    }
    FOR_EACH_FACT(Proof, proof, facts->ledger->proofs)
    add_proof(g_hash_table_lookup(listed, proof->kernel), proof);
    FOR_EACH_FACT(Premise, premise, facts->ledger->premises) {
        const json_t *kernel = g_hash_table_lookup(listed, premise->kernel);
        if (premise->property >= json_array_size(json_object_get(kernel, "proved")))
            json_array_append_new(json_object_get(kernel, "assumes"), text_json(premise->text));
    }
}

static void add_uninstantiated(const Coverage *coverage) {
    FOR_EACH_FACT(IrOmission, omission, coverage->facts->program->omissions) {
        if (omission->kind != OMISSION_UNINSTANTIATED) continue;
        json_array_append_new(coverage->kernels, kernel_json(omission->function, omission->range, "skipped"));
        json_array_append_new(coverage->gaps,
                              gap_json(GAP_NOT_INSTANTIATED, omission->range, omission->function,
                                       "nothing here instantiates this template"));
    }
}

json_t *coverage_json(const Facts *facts) {
    g_autoptr(GHashTable) partial = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unparsed = g_hash_table_new(NULL, NULL);
    Coverage coverage = {facts, json_array(), json_array(), partial, unparsed, 0, 0};
    add_gaps(&coverage);
    add_kernels(&coverage);
    add_uninstantiated(&coverage);
    json_t *json = json_pack("{s:i, s:i, s:o, s:o}", "kernels_seen", coverage.seen, "kernels_analysed",
                             coverage.analysed, "kernels", coverage.kernels, "gaps", coverage.gaps);
    const Ledger *ledger = facts->kernels.ledger;
    if (!ledger->asked.file) return json;
    json_t *why = json_array();
    for (guint i = 0; i < ledger->explanations->len; i++)
        json_array_append_new(why, text_json(ledger->explanations->pdata[i]));
    json_object_set_new(json, "why", why);
    return json;
}
