// Builds clang's command line. Clang reads the toolkit's headers as nvcc's device pass
// does, under nvcc's macros and without clang's own CUDA wrappers; docs/front-end.md says why.
#include "analyzer/parse/arguments.h"

#include "analyzer/parse/bundle.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/search_path.h"

#include <string.h>

enum { DEFAULT_ARCH = 90, OLD_ARCH = 52, BUILT_IN_VERSION = 13000 };

static const char *const common_arguments[] = {
    "-nobuiltininc",
    // At the limit clang would stop instantiating. -Wno-everything covers the warnings that are errors by
    // default, such as narrowing in braces, which nvcc allows.
    "-ferror-limit=0", "-Wno-everything", "-fno-spell-checking", "-fbracket-depth=10000",
    "-fconstexpr-steps=10000000"};

static const char *const cuda_arguments[] = {
    "-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-fgpu-rdc",
    // Keeps clang from looking for a toolkit itself.
    ("--cuda-path=" EMBEDDED_ROOT),
    // With no device target clang has no __syncthreads of its own to clash with the toolkit's.
    "-Xclang", "-aux-triple", "-Xclang", "",
    // Selects the launch interface of CUDA 9.2 and later.
    "-Xclang", "-target-sdk-version=12.8", "-U__CUDA__", "-U__CLANG_RDC__", "-D__CUDACC__", "-D__NVCC__",
    "-D__NVCC_DIAG_PRAGMA_SUPPORT__", "-DCUDA_DOUBLE_MATH_FUNCTIONS"};

// nvcc --extended-lambda includes <functional>, and the C++ libraries of MSVC and of older GCCs include more
// of themselves than today's.
static const char *const common_headers[] = {
    "algorithm", "array",  "cfloat",  "chrono",  "cstdint",   "cstring", "functional", "iomanip", "iostream",
    "limits",    "memory", "numeric", "sstream", "stdexcept", "string",  "vector",     NULL};

// Each release of Thrust includes less of itself.
static const char *const thrust_headers[] = {"thrust/copy.h",
                                             "thrust/count.h",
                                             "thrust/device_vector.h",
                                             "thrust/distance.h",
                                             "thrust/execution_policy.h",
                                             "thrust/extrema.h",
                                             "thrust/fill.h",
                                             "thrust/for_each.h",
                                             "thrust/functional.h",
                                             "thrust/host_vector.h",
                                             "thrust/iterator/constant_iterator.h",
                                             "thrust/iterator/counting_iterator.h",
                                             "thrust/iterator/discard_iterator.h",
                                             "thrust/iterator/permutation_iterator.h",
                                             "thrust/iterator/reverse_iterator.h",
                                             "thrust/iterator/transform_iterator.h",
                                             "thrust/iterator/zip_iterator.h",
                                             "thrust/device_free.h",
                                             "thrust/device_malloc.h",
                                             "thrust/pair.h",
                                             "thrust/reduce.h",
                                             "thrust/remove.h",
                                             "thrust/scan.h",
                                             "thrust/sequence.h",
                                             "thrust/sort.h",
                                             "thrust/transform.h",
                                             "thrust/transform_reduce.h",
                                             "thrust/tuple.h",
                                             "thrust/unique.h",
                                             NULL};

// torch.utils.cpp_extension defines these, and many extensions undefine them again.
static const char *const torch_macros[] = {"-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_HALF_CONVERSIONS__",
                                           "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
                                           "-D__CUDA_NO_HALF2_OPERATORS__", NULL};

static void add(GPtrArray *arguments, const char *argument) {
    g_ptr_array_add(arguments, g_strdup(argument));
}

static void add_all(GPtrArray *arguments, const char *const *list) {
    for (; *list; list++) add(arguments, *list);
}

static void add_pair(GPtrArray *arguments, const char *flag, const char *value) {
    add(arguments, flag);
    add(arguments, value);
}

static void define(GPtrArray *arguments, const char *name, int value) {
    g_ptr_array_add(arguments, g_strdup_printf("-D%s=%d", name, value));
}

static void add_nvcc_macros(GPtrArray *arguments, const ParseOptions *options, const char *headers,
                            unsigned concessions) {
    int arch = options->arch ? options->arch : concessions & CONCEDE_OLD_GPU ? OLD_ARCH : DEFAULT_ARCH;
    int version = headers ? toolkit_headers_version(headers) : BUILT_IN_VERSION;
    define(arguments, "__CUDA_ARCH__", arch * 10);
    define(arguments, "__CUDA_ARCH_LIST__", arch * 10);
    define(arguments, "__CUDACC_VER_MAJOR__", version / 1000);
    define(arguments, "__CUDACC_VER_MINOR__", version % 1000 / 10);
    define(arguments, "__CUDACC_VER_BUILD__", 0);
    define(arguments, "__CUDA_API_VER_MAJOR__", version / 1000);
    define(arguments, "__CUDA_API_VER_MINOR__", version % 1000 / 10);
    if (options->per_thread_stream) define(arguments, "CUDA_API_PER_THREAD_DEFAULT_STREAM", 1);
}

static void add_cxx_standard(GPtrArray *arguments, const char *flag) {
    const char *year = strrchr(flag, '+') + 1;
    // The prelude needs C++11, and nvcc accepts GNU extensions such as typeof whatever the standard.
    const bool is_before_cxx11 = g_str_equal(year, "03") || g_str_equal(year, "98");
    g_ptr_array_add(arguments, g_strconcat("-std=gnu++", is_before_cxx11 ? "11" : year, NULL));
    if (is_before_cxx11) add(arguments, "-D__cplusplus=199711L");
    if (g_str_has_prefix(flag, "-std=c++")) add_pair(arguments, "-Ulinux", "-Uunix");
}

// Takes the flags that name a path, joined or as the next argument, out of the rest.
static void sort_user_flags(const char *const *flags, SearchPath *search, GPtrArray *forced,
                            GPtrArray *others) {
    const struct {
        const char *flag;
        GPtrArray *paths;
    } lists[] = {{"-I", search->angled},
                 {"-iquote", search->quoted},
                 {"-isystem", search->system},
                 {"-idirafter", search->after},
                 {"-include", forced}};
    for (const char *const *argument = flags; argument && *argument; argument++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(lists) && !g_str_has_prefix(*argument, lists[i].flag)) i++;
        if (i < G_N_ELEMENTS(lists)) {
            const char *path = *argument + strlen(lists[i].flag);
            add(lists[i].paths, !*path && argument[1] ? *++argument : path);
        } else if (!g_str_has_prefix(*argument, "-std=")) {
            add(others, *argument);
        }
    }
}

static void add_bundled_cxx_library(GPtrArray *arguments) {
    g_autofree char *folder = needed_cxx_library_dir();
    if (!folder) return;
    g_autofree char *deprecated = g_build_filename(folder, "backward", NULL);
    add(arguments, "-nostdinc++");
    add_pair(arguments, "-isystem", folder);
    add_pair(arguments, "-isystem", deprecated);
}

// -nobuiltininc leaves out the CUDA wrappers, and clang's other headers with them.
static void add_last_folders(GPtrArray *arguments) {
    g_autofree char *resources = clang_resource_dir();
    g_autofree char *resource_headers = g_build_filename(resources, "include", NULL);
    add_pair(arguments, "-resource-dir", resources);
    add_pair(arguments, "-idirafter", resource_headers);
    add_pair(arguments, "-idirafter", EMBEDDED_ROOT "/fallback");
    add_pair(arguments, "-idirafter", EMBEDDED_ROOT "/stand-in");
}

static GPtrArray *new_arguments(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

static void add_concessions(Dialect *dialect, unsigned concessions) {
    if (concessions & CONCEDE_RETIRED_API) add_pair(dialect->last, "-include", EMBEDDED_ROOT "/retired.h");
    if (concessions & CONCEDE_RETIRED_PROPERTIES) add(dialect->language, "-D__CUDALINT_RETIRED_PROPERTIES");
    if (dialect->kind == SOURCE_C) return;
    add(dialect->language, concessions & CONCEDE_CXX20   ? "-std=gnu++20"
                           : concessions & CONCEDE_CXX14 ? "-std=gnu++14"
                                                         : "-std=gnu++17");
    if (concessions & CONCEDE_COMMON_HEADERS) add_all(dialect->forced, common_headers);
    if (concessions & CONCEDE_THRUST_HEADERS) add_all(dialect->forced, thrust_headers);
    if (concessions & CONCEDE_TORCH_MACROS) add_all(dialect->language, torch_macros);
}

Dialect dialect_new(const ParseOptions *options, unsigned concessions) {
    Dialect dialect = {
        .language = new_arguments(),
        .project = new_arguments(),
        .forced = new_arguments(),
        .last = new_arguments(),
        .forwarders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .overlay = options->overlay,
        .scanned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        .kind = source_kind(options)};
    for (size_t i = 0; i < G_N_ELEMENTS(common_arguments); i++) add(dialect.language, common_arguments[i]);
    for (size_t i = 0; dialect.kind == SOURCE_CUDA && i < G_N_ELEMENTS(cuda_arguments); i++)
        add(dialect.language, cuda_arguments[i]);
    add_concessions(&dialect, concessions);
    g_auto(SearchPath) search = search_path_new();
    GPtrArray *user_flags = new_arguments();
    sort_user_flags(options->flags, &search, dialect.forced, user_flags);
    const char *standard = named_standard(options);
    if (standard) (dialect.kind == SOURCE_C ? add : add_cxx_standard)(user_flags, standard);
    const char *headers = search_path_complete(&search, options->toolkit, dialect.kind);
    dialect.toolkit_headers = g_strdup(headers);
    if (dialect.kind == SOURCE_CUDA) add_nvcc_macros(dialect.language, options, headers, concessions);
    g_ptr_array_extend_and_steal(dialect.language, user_flags);
    search_path_spell(&search, options->path, &dialect);
    if (dialect.kind != SOURCE_C) add_bundled_cxx_library(dialect.language);
    add_last_folders(dialect.language);
    return dialect;
}
