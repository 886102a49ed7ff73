#include "driver/coverage.h"

#include "driver/files.h"

static const char *const status_names[] = {
    [KERNEL_SKIPPED] = "skipped", [KERNEL_CHECKED] = "checked", [KERNEL_PARTIAL] = "partial"};

// A job's answer, or a header's share of it.
typedef struct {
    const Job *job;
    const Input *header; // NULL for all of it.
} Share;

// A gap, and the kernel that its job never ran, if it is of one. Another job that ran the kernel closes it.
typedef struct {
    CoverageGap gap;
    const CoveredKernel *unrun;
} OpenGap;

typedef struct {
    Sources *sources;
    Coverage *coverage;
    GHashTable *kernels; // From a kernel's place and name to its CoveredKernel.
    GArray *gaps;        // Of OpenGap.
} Merger;

const char *kernel_status_name(KernelStatus status) {
    return status_names[status];
}

static const char *text_in(const json_t *json, const char *key) {
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

static SourceRange lines_in(const json_t *json) {
    uint32_t line = (uint32_t)json_integer_value(json_object_get(json, "line"));
    uint32_t end_line = (uint32_t)json_integer_value(json_object_get(json, "end_line"));
    return (SourceRange){.line = line, .end_line = MAX(line, end_line)};
}

static SourceRange range_in(Sources *sources, const Job *job, const json_t *json) {
    SourceRange range = lines_in(json);
    const char *file = text_in(json, "file");
    range.file = *file ? sources_name_from(sources, job->directory, file) : job->name;
    return range;
}

static KernelStatus status_in(const json_t *kernel) {
    KernelStatus status = KERNEL_SKIPPED;
    while (status < KERNEL_PARTIAL && !g_str_equal(text_in(kernel, "status"), status_names[status])) status++;
    return status;
}

static bool is_in_share(const Merger *merger, Share share, const char *file) {
    if (share.header && file != share.header->name && !g_hash_table_contains(share.header->scope, file))
        return false;
    return !settings_exclude(share.job->settings, sources_identity(merger->sources, file));
}

bool array_holds(const json_t *array, const json_t *value) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value)) return true;
    return false;
}

static void add_missing(json_t *array, const json_t *values) {
    for (size_t i = 0; i < json_array_size(values); i++)
        if (!array_holds(array, json_array_get(values, i)))
            json_array_append(array, json_array_get(values, i));
}

Property kernel_unproved(const CoveredKernel *kernel) {
    return (Property)MIN(json_array_size(kernel->proved), PROPERTY_COUNT);
}

// A kernel has only the proofs that every file which ran it gives. A file that didn't parse gives none.
static void merge_proofs(CoveredKernel *kernel, Sources *sources, const Job *job, const json_t *json) {
    const bool is_complete = job_status(job) == STATUS_COMPLETE;
    json_t *proved = is_complete ? json_object_get(json, "proved") : NULL;
    if (kernel->status != KERNEL_SKIPPED && json_array_size(proved) >= json_array_size(kernel->proved))
        return;
    json_array_clear(kernel->proved);
    add_missing(kernel->proved, proved);
    const json_t *unproved = json_object_get(json, "unproved");
    kernel->obstacle_range = is_complete && unproved ? range_in(sources, job, unproved) : kernel->range;
    kernel->obstacle = json_string_value(json_object_get(unproved, "message"));
    if (!is_complete && json_array_size(json_object_get(json, "proved")))
        kernel->obstacle = "its file was not linted in full";
}

// A kernel needs all that any file assumes.
static void merge_kernel(CoveredKernel *kernel, Sources *sources, const Job *job, const json_t *json) {
    KernelStatus status = status_in(json);
    if (status == KERNEL_SKIPPED) return;
    merge_proofs(kernel, sources, job, json);
    add_missing(kernel->contract, json_object_get(json, "contract"));
    add_missing(kernel->occupancy, json_object_get(json, "occupancy"));
    add_missing(kernel->assumes, json_object_get(json, "assumes"));
    kernel->status = MAX(kernel->status, status);
    kernel->is_from_complete_file |= job_status(job) == STATUS_COMPLETE;
}

// NULL if the kernel is no part of the share.
static CoveredKernel *add_kernel(Merger *merger, Share share, const json_t *json) {
    SourceRange range = range_in(merger->sources, share.job, json);
    if (!is_in_share(merger, share, range.file)) return NULL;
    const char *name = text_in(json, "name");
    // A template that never ran starts at its `template` line, and one that did at its name; the end is the
    // same.
    g_autofree char *key = g_strdup_printf("%s:%u %s", range.file, range.end_line, name);
    CoveredKernel *kernel = g_hash_table_lookup(merger->kernels, key);
    if (!kernel) {
        kernel = g_new(CoveredKernel, 1);
        *kernel = (CoveredKernel){.range = range,
                                  .name = name,
                                  .proved = json_array(),
                                  .assumes = json_array(),
                                  .contract = json_array(),
                                  .occupancy = json_array()};
        g_ptr_array_add(merger->coverage->kernels, kernel);
        g_hash_table_insert(merger->kernels, g_steal_pointer(&key), kernel);
    }
    if (status_in(json) != KERNEL_SKIPPED) kernel->range = range;
    merge_kernel(kernel, merger->sources, share.job, json);
    return kernel;
}

static char *place_key(SourceRange range) {
    return g_strdup_printf("%s:%u", range.file, range.line);
}

static void add_share(Merger *merger, Share share) {
    // A gap names its kernel, and may lie in a function that the kernel calls. Overloads share a name.
    g_autoptr(GHashTable) is_wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unrun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const json_t *kernels = json_object_get(share.job->answer, "kernels");
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        const json_t *json = json_array_get(kernels, i);
        CoveredKernel *kernel = add_kernel(merger, share, json);
        char *name = (char *)text_in(json, "name");
        if (kernel || !g_hash_table_contains(is_wanted, name)) g_hash_table_insert(is_wanted, name, kernel);
        if (kernel && status_in(json) == KERNEL_SKIPPED)
            g_hash_table_insert(unrun, place_key(range_in(merger->sources, share.job, json)), kernel);
    }
    const json_t *gaps = json_object_get(share.job->answer, "gaps");
    for (size_t i = 0; i < json_array_size(gaps); i++) {
        const json_t *json = json_array_get(gaps, i);
        CoverageGap gap = {range_in(merger->sources, share.job, json),
                           json_string_value(json_object_get(json, "kernel")), text_in(json, "reason"),
                           text_in(json, "message")};
        void *kernel = NULL;
        bool is_of_kernel = gap.kernel && g_hash_table_lookup_extended(is_wanted, gap.kernel, NULL, &kernel);
        if (is_of_kernel ? !kernel : !is_in_share(merger, share, gap.range.file)) continue;
        g_autofree char *key = place_key(gap.range);
        g_array_append_vals(merger->gaps, &(OpenGap){gap, kernel ? g_hash_table_lookup(unrun, key) : NULL},
                            1);
    }
}

static int compare_kernels(const void *left, const void *right) {
    const CoveredKernel *a = *(const CoveredKernel *const *)left, *b = *(const CoveredKernel *const *)right;
    int order = source_compare(a->range, b->range);
    return order != 0 ? order : g_strcmp0(a->name, b->name);
}

static int compare_gaps(const void *left, const void *right) {
    const CoverageGap *a = left, *b = right;
    int order = source_compare(a->range, b->range);
    if (order == 0) order = (a->range.end_line > b->range.end_line) - (a->range.end_line < b->range.end_line);
    if (order == 0) order = g_strcmp0(a->kernel, b->kernel);
    if (order == 0) order = g_strcmp0(a->reason, b->reason);
    return order != 0 ? order : g_strcmp0(a->message, b->message);
}

static void covered_kernel_free(void *data) {
    CoveredKernel *kernel = data;
    json_decref(kernel->proved);
    json_decref(kernel->assumes);
    json_decref(kernel->contract);
    json_decref(kernel->occupancy);
    g_free(kernel);
}

static Coverage *merge_shares(Sources *sources, const Share *shares, size_t count) {
    Coverage *coverage = g_new(Coverage, 1);
    *coverage = (Coverage){g_ptr_array_new_with_free_func(covered_kernel_free),
                           g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(OpenGap));
    Merger merger = {sources, coverage, kernels, gaps};
    for (size_t i = 0; i < count; i++) add_share(&merger, shares[i]);
    g_ptr_array_sort(coverage->kernels, compare_kernels);

    g_array_sort(gaps, compare_gaps);
    const CoverageGap *last = NULL;
    for (guint i = 0; i < gaps->len; i++) {
        const OpenGap *open = &g_array_index(gaps, OpenGap, i);
        if (open->unrun && open->unrun->status != KERNEL_SKIPPED) continue;
        if (!last || compare_gaps(last, &open->gap) != 0)
            g_ptr_array_add(coverage->gaps, g_memdup2(&open->gap, sizeof open->gap));
        last = &open->gap;
    }
    return coverage;
}

Coverage *coverage_of_inputs(Sources *sources, const GPtrArray *inputs) {
    g_autoptr(GArray) shares = g_array_new(false, false, sizeof(Share));
    for (guint i = 0; i < inputs->len; i++) {
        const Input *input = inputs->pdata[i];
        if (input->through->len == 0) g_array_append_vals(shares, &(Share){input->own, NULL}, 1);
        for (guint j = 0; j < input->through->len; j++)
            g_array_append_vals(shares, &(Share){input->through->pdata[j], input}, 1);
    }
    return merge_shares(sources, (const Share *)shares->data, shares->len);
}

Coverage *coverage_of_input(Sources *sources, const Input *input) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_ptr_array_add(inputs, (Input *)input);
    return coverage_of_inputs(sources, inputs);
}

Coverage *coverage_of_job(Sources *sources, const Job *job) {
    return merge_shares(sources, &(Share){job, NULL}, 1);
}

void coverage_free(Coverage *coverage) {
    if (!coverage) return;
    g_ptr_array_unref(coverage->kernels);
    g_ptr_array_unref(coverage->gaps);
    g_free(coverage);
}

bool gap_counts(const CoverageGap *gap) {
    static const struct {
        const char *name;
        bool counts;
    } reasons[] = {
#define GAP(id, name, counts, remedy) {name, counts},
#include "analyzer/coverage/gaps.def"
#undef GAP
    };
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (g_str_equal(gap->reason, reasons[i].name)) return reasons[i].counts;
    return true;
}

bool range_holds_line(SourceRange range, SourceRange place) {
    return range.file == place.file && range.line <= place.line && place.line <= range.end_line;
}

bool coverage_has_gap_at(const Coverage *coverage, SourceRange place) {
    for (guint i = 0; i < coverage->gaps->len; i++)
        if (range_holds_line(((const CoverageGap *)coverage->gaps->pdata[i])->range, place)) return true;
    return false;
}

bool job_drops_line(Sources *sources, const Job *job, SourceRange place) {
    const json_t *blocks = json_object_get(job->answer, "inactive");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const json_t *block = json_array_get(blocks, i);
        // The lines come first, as they are cheaper to compare than the file.
        if (range_holds_line(lines_in(block), (SourceRange){.line = place.line}) &&
            range_in(sources, job, block).file == place.file)
            return true;
    }
    return false;
}
