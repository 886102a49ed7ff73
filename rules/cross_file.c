// Checks each launch of a kernel from another file against that file's summary.
#include "rules/cross_file.h"

#include "rules/support/report.h"

typedef struct {
    const json_t *launch, *kernel;
    const char *name;
    Report report;
} Pair;

static int64_t number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static SourceRange range_in(const json_t *object) {
    const char *file = NULL;
    int numbers[4] = {0};
    json_unpack(json_object_get(object, "range"), "[s, i, i, i, i]", &file, &numbers[0], &numbers[1],
                &numbers[2], &numbers[3]);
    return (SourceRange){g_intern_string(file), (uint32_t)numbers[0], (uint32_t)numbers[1],
                         (uint32_t)numbers[2], (uint32_t)numbers[3]};
}

static Finding *report_launch(Pair *pair, RuleId rule, Severity severity, const char *problem) {
    pair->report.rule = rule;
    Finding *finding =
        report_at(&pair->report, severity, range_in(pair->launch), "'%s' %s", pair->name, problem);
    witness_set(finding, "launch", json_deep_copy(json_object_get(pair->launch, "launch")));
    return finding;
}

static void relate_site(Finding *finding, const json_t *site) {
    finding_relate(finding, range_in(site), "the kernel uses it here");
    witness_set(finding, "access", json_deep_copy(json_object_get(site, "access")));
}

static void check_shared_memory(Pair *pair) {
    const int64_t dynamic = number_at(pair->launch, "dynamic_bytes");
    const int64_t fixed = number_at(pair->kernel, "static_bytes");
    const json_t *site = json_object_get(pair->kernel, "dynamic");
    if (dynamic == 0 && json_is_object(site)) {
        Finding *finding = report_launch(pair, RULE_dynamic_shared_missing, SEVERITY_ERROR,
                                         "uses dynamic shared memory, but this launch gives it 0 bytes");
        relate_site(finding, site);
        finding_help(finding, "pass the byte count as the third launch argument: <<<grid, block, bytes>>>");
        witness_set_number(finding, "needed_bytes", number_at(pair->kernel, "dynamic_bytes"));
    }
    // Dynamic memory that is too much by itself shows in the launch's own file.
    if (dynamic <= 0 || dynamic > DEFAULT_SHARED_BYTES || fixed <= DEFAULT_SHARED_BYTES - dynamic ||
        json_is_true(json_object_get(pair->launch, "may_opt_in")))
        return;
    Finding *finding = report_launch(pair, RULE_dynamic_shared_limit, SEVERITY_ERROR,
                                     say(&pair->report,
                                         "is launched with %" PRId64 " bytes of dynamic and %" PRId64
                                         " of static shared memory, but more than %d in all needs an opt-in",
                                         dynamic, fixed, DEFAULT_SHARED_BYTES));
    finding_relate(finding, range_in(pair->kernel), "the kernel is defined here");
    finding_help(finding,
                 "first call cudaFuncSetAttribute(%s, cudaFuncAttributeMaxDynamicSharedMemorySize, %" PRId64
                 ")",
                 pair->name, dynamic);
    witness_set_number(finding, "static_bytes", fixed);
    witness_set_number(finding, "limit_bytes", DEFAULT_SHARED_BYTES);
    witness_set_text(finding, "limit", "default");
}

static void check_bounds(Pair *pair) {
    const int64_t threads = number_at(pair->launch, "threads");
    const int64_t bound = number_at(pair->kernel, "max_threads");
    if (!bound || threads <= bound || threads > MAX_BLOCK_THREADS) return;
    Finding *finding = report_launch(pair, RULE_launch_config, SEVERITY_ERROR,
                                     say(&pair->report,
                                         "is launched with a block of %" PRId64
                                         " threads, but its __launch_bounds__ allow %" PRId64,
                                         threads, bound));
    finding_relate(finding, range_in(pair->kernel), "the bounds are declared here");
    finding_help(finding, "launch at most %" PRId64 " threads in a block, or raise the bound", bound);
    witness_set_text(finding, "problem", "launch-bounds");
    witness_set_number(finding, "limit", bound);
}

static void check_pointers(Pair *pair) {
    size_t position = 0;
    const json_t *size = NULL;
    json_array_foreach(json_object_get(pair->launch, "pageable"), position, size) {
        const json_t *site = json_array_get(json_object_get(pair->kernel, "parameters"), position);
        if (!json_is_integer(size) || !json_is_object(site)) continue;
        Finding *finding = report_launch(
            pair, RULE_host_pointer_in_kernel, SEVERITY_WARNING,
            say(&pair->report, "dereferences argument %zu, which is pageable host memory", position + 1));
        relate_site(finding, site);
        finding_help(finding, "copy it to a buffer from cudaMalloc, or allocate it with cudaMallocManaged; "
                              "only systems with HMM or ATS allow this");
        witness_set_text(finding, "memory", memory_space_name(SPACE_PAGEABLE));
        if (json_integer_value(size))
            witness_set_number(finding, "allocated_bytes", json_integer_value(size));
        return;
    }
}

// Separate programs in one run may each have a kernel of this name, and then none is known to be the one.
static const json_t *only_definition(const json_t *summaries, const char *link_name) {
    const json_t *found = NULL;
    size_t index = 0;
    const json_t *summary = NULL;
    json_array_foreach(summaries, index, summary) {
        const json_t *kernel = json_object_get(json_object_get(summary, "kernels"), link_name);
        if (kernel && found && !json_equal(kernel, found)) return NULL;
        if (kernel) found = kernel;
    }
    return found;
}

void cross_file_check(const json_t *summaries, GPtrArray *findings) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    size_t file = 0;
    size_t index = 0;
    const json_t *summary = NULL;
    const json_t *launch = NULL;
    json_array_foreach(summaries, file, summary) {
        json_array_foreach(json_object_get(summary, "launches"), index, launch) {
            Pair pair = {launch,
                         only_definition(summaries, json_string_value(json_object_get(launch, "kernel"))),
                         json_string_value(json_object_get(json_object_get(launch, "launch"), "kernel")),
                         {.findings = findings, .texts = texts}};
            if (!pair.kernel || !pair.name || !range_in(launch).file) continue;
            check_bounds(&pair);
            check_shared_memory(&pair);
            check_pointers(&pair);
        }
    }
}
