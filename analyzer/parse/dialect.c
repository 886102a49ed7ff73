// Builds clang's command line. Clang reads the toolkit's headers as nvcc's device pass
// does, under nvcc's macros and without clang's own CUDA wrappers; docs/front-end.md says why.
#include "analyzer/parse/dialect.h"

#include "analyzer/parse/embedded_headers.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ARCH = 90, BUILT_IN_VERSION = 13000 };

static const char *const fixed_arguments[] = {
    "-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-fgpu-rdc", "-nobuiltininc",
    // Keeps clang from looking for a toolkit itself.
    ("--cuda-path=" EMBEDDED_ROOT),
    // With no device target clang has no __syncthreads of its own to clash with the toolkit's.
    "-Xclang", "-aux-triple", "-Xclang", "",
    // Selects the launch interface of CUDA 9.2 and later.
    "-Xclang", "-target-sdk-version=12.8",
    // At the limit clang would stop instantiating. -Wno-everything covers the warnings that are errors by
    // default, such as narrowing in braces, which nvcc allows.
    "-ferror-limit=0", "-Wno-everything", "-fno-spell-checking", "-fbracket-depth=10000",
    "-fconstexpr-steps=10000000", "-U__CUDA__", "-U__CLANG_RDC__", "-D__CUDACC__", "-D__NVCC__"};

// nvcc --extended-lambda includes <functional>, and the C++ libraries of MSVC and of older GCCs include more
// of themselves than today's.
static const char *const common_headers[] = {"algorithm",  "cfloat", "cstdint",   "cstring",
                                             "functional", "limits", "stdexcept", "string"};

static void add(GPtrArray *arguments, const char *argument) {
    g_ptr_array_add(arguments, g_strdup(argument));
}

static void add_pair(GPtrArray *arguments, const char *flag, const char *value) {
    add(arguments, flag);
    add(arguments, value);
}

static void define(GPtrArray *arguments, const char *name, int value) {
    g_ptr_array_add(arguments, g_strdup_printf("-D%s=%d", name, value));
}

// Clang's own headers (stddef.h) lie in clang/22 beside a bundled libclang, else where the build found them.
static char *resource_dir(void) {
    Dl_info library;
    if (dladdr((void *)clang_createIndex, &library)) {
        g_autofree char *folder = g_path_get_dirname(library.dli_fname);
        g_autofree char *beside = g_build_filename(folder, "clang", "22", NULL);
        char *found = realpath(beside, NULL);
        if (found) return found;
    }
    return g_strdup(LIBCLANG_RESOURCE_DIR);
}

// The toolkit's headers that clang will find: those in a folder that the user's flags name come first.
// NULL for the built-in ones.
static const char *toolkit_headers(const GPtrArray *user_arguments, const Toolkit *toolkit) {
    for (guint i = 0; i + 1 < user_arguments->len; i++)
        if (strcmp(user_arguments->pdata[i], "-isystem") == 0 &&
            toolkit_headers_version(user_arguments->pdata[i + 1]))
            return user_arguments->pdata[i + 1];
    return toolkit ? toolkit->include_dir : NULL;
}

static void add_nvcc_macros(GPtrArray *arguments, const ParseOptions *options, const char *headers) {
    int arch = options->arch ? options->arch : DEFAULT_ARCH;
    int version = headers ? toolkit_headers_version(headers) : BUILT_IN_VERSION;
    define(arguments, "__CUDA_ARCH__", arch * 10);
    define(arguments, "__CUDA_ARCH_LIST__", arch * 10);
    define(arguments, "__CUDACC_VER_MAJOR__", version / 1000);
    define(arguments, "__CUDACC_VER_MINOR__", version % 1000 / 10);
    define(arguments, "__CUDACC_VER_BUILD__", 0);
    if (options->per_thread_stream) define(arguments, "CUDA_API_PER_THREAD_DEFAULT_STREAM", 1);
}

static void add_system_folder(GPtrArray *arguments, const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    // Moving this one forward would break the C++ library's #include_next.
    if (strcmp(absolute, "/usr/include") != 0) add_pair(arguments, "-isystem", absolute);
}

static void add_system_folders(GPtrArray *arguments, const char *headers) {
    add_system_folder(arguments, headers ? headers : EMBEDDED_ROOT "/toolkit");
    g_autofree char *cccl = headers ? g_build_filename(headers, "cccl", NULL) : NULL;
    if (cccl) add_system_folder(arguments, cccl);
    // -nobuiltininc leaves out the CUDA wrappers, and these with them.
    g_autofree char *resources = resource_dir();
    g_autofree char *resource_headers = g_build_filename(resources, "include", NULL);
    add_pair(arguments, "-resource-dir", resources);
    add_pair(arguments, "-idirafter", resource_headers);
    add_pair(arguments, "-idirafter", EMBEDDED_ROOT "/fallback");
    add_pair(arguments, "-idirafter", EMBEDDED_ROOT "/stand-in");
}

// Builds name installed libraries with -I too: a toolkit, the system's, or a Python package such as PyTorch.
static bool is_installed_library(const char *folder, const char *linted_path) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *linted = g_canonicalize_filename(linted_path, NULL);
    if (toolkit_headers_version(absolute)) return true;
    static const char *const marks[] = {"/site-packages/", "/dist-packages/",     "/include/python3",
                                        "/usr/include/",   "/usr/local/include/", "/usr/local/cuda"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(absolute, marks[i]) && !strstr(linted, marks[i])) return true;
    return false;
}

static void add_include_folder(Dialect *dialect, const char *folder, const char *linted_path) {
    if (is_installed_library(folder, linted_path))
        add_system_folder(dialect->language, folder);
    else
        add_pair(dialect->project, "-I", folder);
}

// Clang reads these variables itself. Spelling them out tells the header cache of them.
static void add_environment_folders(Dialect *dialect, const char *linted_path) {
    static const char *const variables[] = {"CPATH", "CPLUS_INCLUDE_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *value = g_getenv(variables[i]);
        g_auto(GStrv) folders = g_strsplit(value ? value : "", ":", -1);
        for (char **folder = folders; *folder; folder++)
            add_include_folder(dialect, **folder ? *folder : ".", linted_path);
    }
}

static void add_path_flag(Dialect *dialect, const char *flag, const char *path, const char *linted_path) {
    if (strcmp(flag, "-I") == 0)
        add_include_folder(dialect, path, linted_path);
    else if (strcmp(flag, "-iquote") == 0)
        add_pair(dialect->project, flag, path);
    else if (strcmp(flag, "-isystem") == 0)
        add_system_folder(dialect->language, path);
    else
        add(dialect->forced, path);
}

// Which of the flags that take a path, joined or as the next argument, this is; NULL for any other.
static const char *path_flag_of(const char *argument) {
    static const char *const flags[] = {"-I", "-iquote", "-isystem", "-include"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (g_str_has_prefix(argument, flags[i])) return flags[i];
    return NULL;
}

static void add_user_flags(Dialect *dialect, const ParseOptions *options) {
    for (const char *const *argument = options->flags; argument && *argument; argument++) {
        const char *path_flag = path_flag_of(*argument);
        if (path_flag) {
            const char *path = *argument + strlen(path_flag);
            if (!*path && argument[1]) path = *++argument;
            add_path_flag(dialect, path_flag, path, options->path);
        } else if (g_str_has_prefix(*argument, "-std=c++")) {
            // nvcc accepts GNU extensions such as typeof whatever the standard.
            const char *year = *argument + strlen("-std=c++");
            g_ptr_array_add(dialect->language, g_strconcat("-std=gnu++", year, NULL));
        } else {
            add(dialect->language, *argument);
        }
    }
}

static GPtrArray *new_arguments(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

static void add_concessions(Dialect *dialect, unsigned concessions) {
    add(dialect->language, concessions & CONCEDE_CXX20 ? "-std=gnu++20" : "-std=gnu++17");
    if (concessions & CONCEDE_RETIRED_API) add_pair(dialect->last, "-include", EMBEDDED_ROOT "/retired.h");
    if (concessions & CONCEDE_COMMON_HEADERS)
        for (size_t i = 0; i < G_N_ELEMENTS(common_headers); i++) add(dialect->forced, common_headers[i]);
}

Dialect dialect_new(const ParseOptions *options, unsigned concessions) {
    Dialect dialect = {new_arguments(), new_arguments(), new_arguments(), new_arguments(), options->overlay};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_arguments); i++) add(dialect.language, fixed_arguments[i]);
    add_concessions(&dialect, concessions);
    add_user_flags(&dialect, options);
    add_environment_folders(&dialect, options->path);
    const char *headers = toolkit_headers(dialect.language, options->toolkit);
    add_nvcc_macros(dialect.language, options, headers);
    add_system_folders(dialect.language, headers);
    return dialect;
}

void dialect_clear(Dialect *dialect) {
    g_ptr_array_unref(dialect->language);
    g_ptr_array_unref(dialect->project);
    g_ptr_array_unref(dialect->forced);
    g_ptr_array_unref(dialect->last);
}

bool dialect_is_system_path(const Dialect *dialect, const char *path) {
    const GPtrArray *arguments = dialect->language;
    for (guint i = 0; i + 1 < arguments->len; i++)
        if (strcmp(arguments->pdata[i], "-isystem") == 0 && g_str_has_prefix(path, arguments->pdata[i + 1]))
            return true;
    return false;
}
