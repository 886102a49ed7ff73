// Builds clang's command line and runs the parse. Clang reads the toolkit's headers as nvcc's device pass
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

char *take_clang_string(CXString string) {
    const char *text = clang_getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang_disposeString(string);
    return copy;
}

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

static void add_nvcc_macros(GPtrArray *arguments, const ParseOptions *options) {
    int arch = options->arch ? options->arch : DEFAULT_ARCH;
    int version = options->toolkit ? options->toolkit->version : BUILT_IN_VERSION;
    define(arguments, "__CUDA_ARCH__", arch * 10);
    define(arguments, "__CUDA_ARCH_LIST__", arch * 10);
    define(arguments, "__CUDACC_VER_MAJOR__", version / 1000);
    define(arguments, "__CUDACC_VER_MINOR__", version % 1000 / 10);
    define(arguments, "__CUDACC_VER_BUILD__", 0);
    if (options->per_thread_stream) define(arguments, "CUDA_API_PER_THREAD_DEFAULT_STREAM", 1);
}

static void add_system_folders(GPtrArray *arguments, const Toolkit *toolkit) {
    if (toolkit) {
        // Moving /usr/include forward would break the C++ library's #include_next.
        if (strcmp(toolkit->include_dir, "/usr/include") != 0)
            add_pair(arguments, "-isystem", toolkit->include_dir);
        g_autofree char *cccl = g_build_filename(toolkit->include_dir, "cccl", NULL);
        add_pair(arguments, "-isystem", cccl);
    } else {
        add_pair(arguments, "-isystem", EMBEDDED_ROOT "/toolkit");
    }
    // -nobuiltininc leaves out the CUDA wrappers, and these with them.
    g_autofree char *resources = resource_dir();
    g_autofree char *resource_headers = g_build_filename(resources, "include", NULL);
    add_pair(arguments, "-resource-dir", resources);
    add_pair(arguments, "-isystem", resource_headers);
    add_pair(arguments, "-idirafter", EMBEDDED_ROOT "/fallback");
    add_pair(arguments, "-idirafter", EMBEDDED_ROOT "/stand-in");
}

// The value of the flag at `*cursor` if it is `name`, joined or in the next argument, which it then passes.
static const char *flag_value(const char *const **cursor, const char *name) {
    if (!g_str_has_prefix(**cursor, name)) return NULL;
    const char *joined = **cursor + strlen(name);
    if (*joined) return joined;
    return (*cursor)[1] ? *++*cursor : NULL;
}

// Builds name installed libraries with -I too: a toolkit, the system's, or a Python package such as PyTorch.
static bool is_installed_library(const char *folder, const char *linted_path) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *linted = g_canonicalize_filename(linted_path, NULL);
    g_autofree char *toolkit_header = g_build_filename(absolute, "crt", "host_defines.h", NULL);
    if (g_file_test(toolkit_header, G_FILE_TEST_EXISTS)) return true;
    static const char *const marks[] = {"/site-packages/", "/dist-packages/",     "/include/python3",
                                        "/usr/include/",   "/usr/local/include/", "/usr/local/cuda"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(absolute, marks[i]) && !strstr(linted, marks[i])) return true;
    return false;
}

static void add_system_folder(GPtrArray *arguments, const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (strcmp(absolute, "/usr/include") != 0) add_pair(arguments, "-isystem", absolute);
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

static void add_user_flags(Dialect *dialect, const ParseOptions *options) {
    for (const char *const *flag = options->flags; flag && *flag; flag++) {
        const char *value = NULL;
        if ((value = flag_value(&flag, "-I"))) {
            add_include_folder(dialect, value, options->path);
        } else if ((value = flag_value(&flag, "-iquote"))) {
            add_pair(dialect->project, "-iquote", value);
        } else if ((value = flag_value(&flag, "-isystem"))) {
            add_system_folder(dialect->language, value);
        } else if ((value = flag_value(&flag, "-include"))) {
            add(dialect->forced, value);
        } else if (g_str_has_prefix(*flag, "-std=c++")) {
            // nvcc accepts GNU extensions such as typeof whatever the standard.
            g_ptr_array_add(dialect->language, g_strconcat("-std=gnu++", *flag + strlen("-std=c++"), NULL));
        } else {
            add(dialect->language, *flag);
        }
    }
}

static GPtrArray *new_arguments(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

Dialect dialect_new(const ParseOptions *options, unsigned concessions) {
    Dialect dialect = {new_arguments(), new_arguments(), new_arguments(), new_arguments()};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_arguments); i++) add(dialect.language, fixed_arguments[i]);
    add(dialect.language, concessions & CONCEDE_CXX20 ? "-std=gnu++20" : "-std=gnu++17");
    if (concessions & CONCEDE_RETIRED_API) add_pair(dialect.last, "-include", EMBEDDED_ROOT "/retired.h");
    if (concessions & CONCEDE_LATE_TEMPLATES) add(dialect.last, "-fdelayed-template-parsing");
    for (size_t i = 0; (concessions & CONCEDE_COMMON_HEADERS) && i < G_N_ELEMENTS(common_headers); i++)
        add(dialect.forced, common_headers[i]);
    add_nvcc_macros(dialect.language, options);
    add_user_flags(&dialect, options);
    add_environment_folders(&dialect, options->path);
    add_system_folders(dialect.language, options->toolkit);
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

static void note_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData paths) {
    (void)stack;
    (void)depth;
    g_hash_table_add(paths, take_clang_string(clang_getFileName(file)));
}

GPtrArray *files_read(CXTranslationUnit translation) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    clang_getInclusions(translation, note_file, seen);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iterator;
    void *path = NULL;
    g_hash_table_iter_init(&iterator, seen);
    while (g_hash_table_iter_next(&iterator, &path, NULL)) add(paths, path);
    return paths;
}

static void add_prelude(GPtrArray *arguments, const char *precompiled) {
    if (!precompiled) {
        add_pair(arguments, "-include", EMBEDDED_ROOT "/prelude.h");
        return;
    }
    // The cache has checked every input itself. The toolkit's headers always draw some harmless errors.
    const char *const loading[] = {"-include-pch", precompiled, "-fno-validate-pch",
                                   "-fallow-pch-with-compiler-errors"};
    for (size_t i = 0; i < G_N_ELEMENTS(loading); i++) add_pair(arguments, "-Xclang", loading[i]);
}

static void add_all(GPtrArray *arguments, const GPtrArray *more) {
    for (guint i = 0; i < more->len; i++) add(arguments, more->pdata[i]);
}

static GPtrArray *command_line(const Dialect *dialect, const ParseRequest *request) {
    GPtrArray *arguments = new_arguments();
    add_all(arguments, dialect->language);
    if (request->with_project) add_all(arguments, dialect->project);
    add_prelude(arguments, request->precompiled);
    if (request->for_cache) return arguments;
    add_all(arguments, dialect->last);
    for (guint i = 0; i < dialect->forced->len; i++)
        add_pair(arguments, "-include", dialect->forced->pdata[i]);
    return arguments;
}

static void add_repaired_file(void *path, void *text, void *files) {
    struct CXUnsavedFile file = {path, ((GString *)text)->str, ((GString *)text)->len};
    g_array_append_val((GArray *)files, file);
}

CXTranslationUnit dialect_parse(const Dialect *dialect, CXIndex index, const ParseRequest *request) {
    g_autoptr(GPtrArray) arguments = command_line(dialect, request);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    struct CXUnsavedFile source = {request->path, request->text, request->length};
    g_array_append_vals(files, embedded_headers, embedded_header_count);
    g_array_append_val(files, source);
    // Of two entries for a file, clang takes the later.
    if (request->repaired) g_hash_table_foreach(request->repaired, add_repaired_file, files);

    unsigned flags = CXTranslationUnit_KeepGoing;
    if (request->for_cache)
        flags |= CXTranslationUnit_ForSerialization | CXTranslationUnit_Incomplete |
                 CXTranslationUnit_SkipFunctionBodies;
    CXTranslationUnit translation = NULL;
    clang_parseTranslationUnit2(index, request->path, (const char *const *)arguments->pdata,
                                (int)arguments->len, &g_array_index(files, struct CXUnsavedFile, 0),
                                files->len, flags, &translation);
    return translation;
}
