// cudalint-worker lints one file and prints one JSON object. The driver runs it in the compile directory:
//
//     cudalint-worker [OPTIONS] FILE -- CLANG_FLAGS
//
//     {"status": "complete|partial|failed", "reason": "...", "kernels_seen": 0, "kernels_analysed": 0,
//      "findings": [], "dependencies": [], "inactive": [], "interface": {}, "notices": [], "stats": {},
//      "ending": {"module_bytes": 0, "peak_kilobytes": 0}}
//
// The ending shows that the output is whole, so the driver need not wait for the exit status.
// With a cache it adds "search": {"names": [], "folders": [], "missing": "..."}, which is a HeaderSearch.
// With --module, the file's IR may follow the object's line. With --link it parses nothing, and analyses the
// modules on its standard input as one program.
// With --resident it stays, and each request is served by a fork of it.
// It exits with 0 whenever it printed the object. Precompiled headers go in D/headers, where any file may be
// deleted at any time.
#include "analyzer/cuda/toolkit.h"
#include "analyzer/link/link.h"
#include "analyzer/link/write.h"
#include "analyzer/parse/lower/lower.h"
#include "analyzer/parse/overlay.h"
#include "analyzer/parse/parse.h"
#include "analyzer/parse/warm_up.h"
#include "driver/run/protocol.h"
#include "driver/worker/interface.h"
#include "driver/worker/resident.h"
#include "rules/check.h"
#include "rules/finding.h"

#include <errno.h>
#include <jansson.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// Clang recurses on nested code. Only the pages that it touches take memory.
static const size_t STACK_BYTES = (size_t)1 << 30;
static const int HEAP_STEP_BYTES = 16 << 20;

typedef struct {
    char *cuda_path, *cache_dir, *header_tree;
    char *why_file;
    char *module; // "always", "if-useful" or NULL.
    GStrv targets, own_headers;
    int arch, oldest_ptx, why_line;
    gboolean per_thread_stream, has_overlay, is_thorough, wants_advice, dumps_ir, links;
    const char *path;
    const char *const *flags;
} Request;

static json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *json_texts(const GPtrArray *texts) {
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++) json_array_append_new(array, json_text(texts->pdata[i]));
    return array;
}

static void set_status(json_t *report, const char *status, const char *reason) {
    json_object_set_new(report, "status", json_string(status));
    json_object_set_new(report, "reason", json_text(reason ? reason : ""));
}

static void set_stat(json_t *report, const char *name, json_int_t value) {
    json_object_set_new(json_object_get(report, "stats"), name, json_integer(value));
}

static GVariant *read_input(const char *type, GError **error) {
    g_autoptr(GMappedFile) input = g_mapped_file_new_from_fd(STDIN_FILENO, false, error);
    if (!input) return NULL;
    g_autoptr(GBytes) serialized = g_mapped_file_get_bytes(input);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), serialized, false));
}

static GHashTable *read_overlay(GError **error) {
    g_autoptr(GVariant) files = read_input(OVERLAY_TYPE, error);
    if (!files) return NULL;
    GHashTable *overlay =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < g_variant_n_children(files); i++) {
        char *path = NULL;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(files, i, "(^ay@ay)", &path, &text);
        g_hash_table_insert(overlay, path, g_variant_get_data_as_bytes(text));
    }
    return overlay;
}

static GBytes *read_source(const char *path, GHashTable *overlay, GError **error) {
    GBytes *overlaid = overlay_text(overlay, path);
    if (overlaid) return g_bytes_ref(overlaid);
    char *text = NULL;
    size_t length = 0;
    return g_file_get_contents(path, &text, &length, error) ? g_bytes_new_take(text, length) : NULL;
}

static void describe_parse(json_t *report, const ParsedUnit *unit) {
    g_autofree char *reason = unit_partial_reason(unit);
    set_status(report, reason ? "partial" : "complete", reason);
    json_object_update_new(report, unit_describe(unit));
    json_object_set_new(report, "dependencies", json_texts(unit_dependencies(unit)));
    set_stat(report, "precompiled_headers_reused", unit_stats(unit).headers_reused);
    set_stat(report, "precompiled_headers_built", unit_stats(unit).headers_built);
}

static bool is_all_utf8(const GPtrArray *texts) {
    for (guint i = 0; i < texts->len; i++)
        if (!g_utf8_validate(texts->pdata[i], -1, NULL)) return false;
    return true;
}

// Left out where it would be incomplete or garbled, so that the answer is not cached.
static void describe_search(json_t *report, ParsedUnit *unit) {
    const HeaderSearch search = unit_header_search(unit);
    if (!search.names || !is_all_utf8(search.names) || !is_all_utf8(search.folders)) return;
    json_object_set_new(report, "search",
                        json_pack("{so so ss*}", "names", json_texts(search.names), "folders",
                                  json_texts(search.folders), "missing", search.missing));
}

static void note_skipped_templates(json_t *report, const IrProgram *program) {
    const GPtrArray *names = program->skipped_templates;
    if (!names->len) return;
    g_autofree char *notice =
        g_strdup_printf("skipped %u template kernel%s that nothing instantiates, such as '%s'", names->len,
                        names->len == 1 ? "" : "s", (const char *)names->pdata[0]);
    json_array_append_new(json_object_get(report, "notices"), json_text(notice));
}

static void note_hidden_kernels(json_t *report, const IrProgram *program) {
    if (program->kernels->len || program->skipped_templates->len) return;
    for (guint i = 0; i < program->omissions->len; i++) {
        const IrOmission *omission = &g_array_index(program->omissions, IrOmission, i);
        if (omission->kind != OMISSION_INACTIVE_KERNEL || omission->range.file != program->file) continue;
        g_autofree char *notice = g_strdup_printf(
            "no kernel was seen, as '%s' is off; give the macros that turn it on after --", omission->detail);
        json_array_append_new(json_object_get(report, "notices"), json_text(notice));
        return;
    }
}

static json_t *inactive_blocks(const IrProgram *program) {
    json_t *blocks = json_array();
    for (guint i = 0; i < program->inactive->len; i++) {
        const SourceRange range = g_array_index(program->inactive, SourceRange, i);
        json_array_append_new(blocks,
                              json_pack("{so sI sI}", "file", json_from_text(range.file), "line",
                                        (json_int_t)range.line, "end_line", (json_int_t)range.end_line));
    }
    return blocks;
}

static void dump_lowered_functions(const IrProgram *program) {
    for (guint i = 0; i < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        if (function->body) ir_dump(function->body, text);
        if (function->body) g_printerr("%s:\n%s\n", function->name, text->str);
    }
}

// Returns the steps that it took.
static int64_t analyse(const Request *request, IrProgram *program, json_t *report) {
    const size_t target_count = request->targets ? g_strv_length(request->targets) : 0;
    g_autofree int *targets = g_new(int, target_count);
    for (size_t i = 0; i < target_count; i++)
        targets[i] = (int)g_ascii_strtoll(request->targets[i], NULL, 10);
    const AnalysisOptions options = {.architectures = targets,
                                     .architecture_count = target_count,
                                     .oldest_ptx = request->oldest_ptx,
                                     .per_thread_stream = request->per_thread_stream,
                                     .is_thorough = request->is_thorough,
                                     .wants_advice = request->wants_advice,
                                     .why_file = request->why_file,
                                     .why_line = (uint32_t)request->why_line};
    const CheckResult result = check_program(program, options);
    if (request->dumps_ir) dump_lowered_functions(program);
    for (guint i = 0; i < result.findings->len; i++)
        json_array_append_new(json_object_get(report, "findings"),
                              finding_to_json(result.findings->pdata[i]));
    g_ptr_array_unref(result.findings);
    json_object_update_new(report, result.coverage);
    set_stat(report, "host_paths", result.host_paths);
    set_stat(report, "host_steps", result.host_steps);
    set_stat(report, "kernel_runs", result.kernel_runs);
    set_stat(report, "kernel_steps", result.kernel_steps);
    return result.host_steps + result.kernel_steps;
}

// Returns the file's module, if that is wanted.
static GBytes *analyse_file(const Request *request, ParsedUnit *unit, json_t *report) {
    IrProgram *program = lower_program(unit, request->path, (const char *const *)request->own_headers);
    const int64_t steps = analyse(request, program, report);
    json_object_set_new(report, "inactive", inactive_blocks(program));
    note_skipped_templates(report, program);
    note_hidden_kernels(report, program);
    g_auto(LinkInterface) interface = link_interface(program);
    json_object_set_new(report, "interface", interface_json(&interface, steps));
    const bool is_useful = interface.needed->len > 0 || (interface.defined->len > 0 && !interface.has_main);
    GBytes *module = request->module && (is_useful || g_str_equal(request->module, "always"))
                         ? module_write(program)
                         : NULL;
    ir_program_free(program);
    return module;
}

// Tells the driver that the limits on the parse are lifted.
static void end_parse(void) {
    if (putchar(' ') == EOF || fflush(stdout) != 0) _exit(2);
}

static bool lint_joined(const Request *request, json_t *report, GError **error) {
    g_autoptr(GVariant) files = read_input(MODULES_TYPE, error);
    if (!files) return false;
    end_parse();
    const size_t count = g_variant_n_children(files);
    g_autofree LinkInput *inputs = g_new(LinkInput, count);
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GVariant) module = NULL;
        gboolean per_thread_stream = false, is_only_called = false;
        g_variant_get_child(files, i, "(@aybb)", &module, &per_thread_stream, &is_only_called);
        inputs[i] = (LinkInput){g_variant_get_data_as_bytes(module), per_thread_stream, is_only_called};
        g_ptr_array_add(modules, inputs[i].module);
    }
    IrProgram *program = link_program(request->path, inputs, count);
    if (!program) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    "the IR of one of its files is missing or damaged");
        return false;
    }
    analyse(request, program, report);
    set_status(report, "complete", NULL);
    ir_program_free(program);
    return true;
}

// Returns the unit, so that the process can end without the cost of taking clang's tree apart.
static ParsedUnit *lint(const Request *request, json_t *report, GBytes **module, GError **error) {
    g_autoptr(Toolkit) toolkit = toolkit_find(request->cuda_path, error);
    if (*error) return NULL;
    g_autoptr(GHashTable) overlay = request->has_overlay ? read_overlay(error) : NULL;
    if (*error) return NULL;
    g_autoptr(GBytes) text = read_source(request->path, overlay, error);
    if (!text) return NULL;

    gint64 start = g_get_monotonic_time();
    ParseOptions options = {.path = request->path,
                            .text = text,
                            .overlay = overlay,
                            .flags = request->flags,
                            .toolkit = toolkit,
                            .cache_dir = request->cache_dir,
                            .header_tree = request->header_tree,
                            .arch = request->arch,
                            .per_thread_stream = request->per_thread_stream};
    ParsedUnit *unit = parse_file(&options, error);
    if (!unit) return NULL;
    end_parse();
    set_stat(report, "parse_ms", (g_get_monotonic_time() - start) / 1000);

    start = g_get_monotonic_time();
    *module = analyse_file(request, unit, report);
    set_stat(report, "analysis_ms", (g_get_monotonic_time() - start) / 1000);

    describe_parse(report, unit);
    if (request->cache_dir) describe_search(report, unit);
    return unit;
}

static void describe_ending(json_t *report, GBytes *module) {
    struct rusage own, builders;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &builders);
    json_object_set_new(report, "ending",
                        json_pack("{sI sI}", "module_bytes",
                                  (json_int_t)(module ? g_bytes_get_size(module) : 0), "peak_kilobytes",
                                  (json_int_t)MAX(own.ru_maxrss, builders.ru_maxrss)));
}

static void *serve_request(void *data) {
    const Request *request = data;
    json_t *report = json_pack("{s:i, s:i, s:[], s:[], s:[], s:{}}", "kernels_seen", 0, "kernels_analysed", 0,
                               "findings", "dependencies", "notices", "stats");
    g_autoptr(GError) error = NULL;
    GBytes *module = NULL;
    if (request->links ? !lint_joined(request, report, &error) : !lint(request, report, &module, &error))
        set_status(report, "failed", error->message);
    describe_ending(report, module);
    const bool printed =
        json_dumpf(report, stdout, JSON_COMPACT) == 0 && puts("") >= 0 &&
        (!module || fwrite(g_bytes_get_data(module, NULL), g_bytes_get_size(module), 1, stdout) == 1) &&
        fflush(stdout) == 0;
    // The driver can go on while the kernel takes this process down, which is a tenth of a small file's time.
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    _exit(printed ? 0 : 2);
}

static bool read_arguments(int argc, char **argv, Request *request, GError **error) {
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0) own++;
    request->flags = (const char *const *)argv + MIN(own + 1, argc);
    const GOptionEntry entries[] = {
        {"cuda-path", 0, 0, G_OPTION_ARG_FILENAME, (void *)&request->cuda_path, "The toolkit, or none",
         "DIR"},
        {"cache-dir", 0, 0, G_OPTION_ARG_FILENAME, (void *)&request->cache_dir, "Where to cache headers",
         "DIR"},
        {"header-tree", 0, 0, G_OPTION_ARG_FILENAME, (void *)&request->header_tree,
         "Where to seek missing headers", "DIR"},
        {"arch", 0, 0, G_OPTION_ARG_INT, &request->arch, "The compute capability, such as 90", "N"},
        {"per-thread-stream", 0, 0, G_OPTION_ARG_NONE, &request->per_thread_stream, "Stream 0 is per thread",
         NULL},
        {"target", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&request->targets, "A GPU that the build is for",
         "N"},
        {"ptx", 0, 0, G_OPTION_ARG_INT, &request->oldest_ptx, "The oldest PTX that the build embeds", "N"},
        {"own-header", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&request->own_headers,
         "Start at its inline functions too", "FILE"},
        {"overlay", 0, 0, G_OPTION_ARG_NONE, &request->has_overlay, "Read an overlay from standard input",
         NULL},
        {"thorough", 0, 0, G_OPTION_ARG_NONE, &request->is_thorough, "Raise the analysis's budgets", NULL},
        {"advice", 0, 0, G_OPTION_ARG_NONE, &request->wants_advice, "Look for what is slow too", NULL},
        {"why-file", 0, 0, G_OPTION_ARG_FILENAME, (void *)&request->why_file, "The file to explain", "FILE"},
        {"why-line", 0, 0, G_OPTION_ARG_INT, &request->why_line, "The line to explain", "N"},
        {"module", 0, 0, G_OPTION_ARG_STRING, (void *)&request->module, "Print the IR after the answer",
         "always|if-useful"},
        {"link", 0, 0, G_OPTION_ARG_NONE, &request->links, "Analyse the modules on standard input", NULL},
        {"dump-ir", 0, 0, G_OPTION_ARG_NONE, &request->dumps_ir, "Print the IR to standard error", NULL},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("FILE [-- CLANG_FLAGS]");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &own, &argv, error)) return false;
    request->path = argv[1];
    if (own != 2) g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "expected one file");
    return own == 2;
}

int main(int argc, char **argv) {
    // Otherwise libclang parses on a thread of its own, with a stack of 8 MB.
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    if (argc == 2 && g_str_equal(argv[1], RESIDENT_OPTION)) {
        parse_warm_up();
        argv = resident_serve();
        argc = (int)g_strv_length(argv);
    }
    Request request = {0};
    g_autoptr(GError) error = NULL;
    if (!read_arguments(argc, argv, &request, &error)) {
        g_printerr("cudalint-worker: %s\n", error->message);
        return 2;
    }

    // One heap, grown in large steps: a thread's own heap would grow by a system call every few pages.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, HEAP_STEP_BYTES);
    // Each run of a kernel needs large tables, and fresh pages for them would cost more than filling them.
    mallopt(M_MMAP_THRESHOLD, 2 * HEAP_STEP_BYTES);
    mallopt(M_TRIM_THRESHOLD, 8 * HEAP_STEP_BYTES);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_t thread;
    int failure = EAGAIN;
    // A limit on address space may leave room only for a smaller stack.
    for (size_t bytes = STACK_BYTES; failure && bytes >= STACK_BYTES / 64; bytes /= 4) {
        pthread_attr_setstacksize(&attributes, bytes);
        failure = pthread_create(&thread, &attributes, serve_request, &request);
    }
    if (!failure) failure = pthread_join(thread, NULL);
    g_printerr("cudalint-worker: cannot start a thread: %s\n", g_strerror(failure));
    return 2;
}
