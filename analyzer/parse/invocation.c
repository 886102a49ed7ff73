// Runs clang, with the embedded headers and any repaired texts in place of files.
#include "analyzer/parse/invocation.h"

#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/libraries.h"

#include <string.h>

char *take_clang_string(CXString string) {
    const char *text = clang_getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang_disposeString(string);
    return copy;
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
    while (g_hash_table_iter_next(&iterator, &path, NULL)) g_ptr_array_add(paths, g_strdup(path));
    return paths;
}

static void add_pair(GPtrArray *arguments, const char *flag, const char *value) {
    g_ptr_array_add(arguments, (char *)flag);
    g_ptr_array_add(arguments, (char *)value);
}

static void add_prelude(GPtrArray *arguments, SourceKind kind, const char *precompiled) {
    if (!precompiled) {
        add_pair(arguments, "-include",
                 kind == SOURCE_CUDA ? EMBEDDED_ROOT "/prelude.h" : EMBEDDED_ROOT "/host_prelude.h");
        return;
    }
    // The cache has checked every input itself. The toolkit's headers always draw some harmless errors.
    const char *const loading[] = {"-include-pch", precompiled, "-fno-validate-pch",
                                   "-fallow-pch-with-compiler-errors"};
    for (size_t i = 0; i < G_N_ELEMENTS(loading); i++) add_pair(arguments, "-Xclang", loading[i]);
}

// Borrows its strings.
static GPtrArray *command_line(const Dialect *dialect, const ParseRequest *request) {
    GPtrArray *arguments = g_ptr_array_new();
    g_ptr_array_extend(arguments, dialect->language, NULL, NULL);
    if (request->with_project) g_ptr_array_extend(arguments, dialect->project, NULL, NULL);
    add_prelude(arguments, dialect->kind, request->precompiled);
    if (request->for_cache) return arguments;
    if (dialect->found && g_hash_table_size(dialect->found->texts) > 0)
        add_pair(arguments, "-I", FOUND_HEADERS);
    if (request->repaired && g_hash_table_contains(request->repaired, REPAIR_MACROS))
        add_pair(arguments, "-include", REPAIR_MACROS);
    g_ptr_array_extend(arguments, dialect->last, NULL, NULL);
    for (guint i = 0; i < dialect->forced->len; i++)
        add_pair(arguments, "-include", dialect->forced->pdata[i]);
    return arguments;
}

static void add_repaired_file(void *path, void *text, void *files) {
    struct CXUnsavedFile file = {path, ((GString *)text)->str, ((GString *)text)->len};
    g_array_append_val((GArray *)files, file);
}

static void add_overlaid_file(void *path, void *text, void *files) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    struct CXUnsavedFile file = {path, bytes ? bytes : "", length};
    g_array_append_val((GArray *)files, file);
}

// At the end of a file, clang loads every function that the precompiled header defines, in case one has a
// deferred error. That is most of a small file's parse. It stops short of this for a header, and can still
// instantiate the templates that are used, all but the virtual methods that only a vtable needs.
static void skip_ending(GPtrArray *arguments, unsigned *flags) {
    add_pair(arguments, "-Xclang", "-fpch-instantiate-templates");
    *flags |= CXTranslationUnit_Incomplete;
}

static bool stands_in_for_optional(const Dialect *dialect, const char *path) {
    static const char folder[] = EMBEDDED_ROOT "/stand-in/";
    return dialect->found && dialect->found->optional->len > 0 && g_str_has_prefix(path, folder) &&
           g_ptr_array_find(dialect->found->optional, library_of(path + strlen(folder)), NULL);
}

CXTranslationUnit invoke_clang(const Dialect *dialect, CXIndex index, const ParseRequest *request) {
    g_autoptr(GPtrArray) arguments = command_line(dialect, request);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    struct CXUnsavedFile source = {request->path, request->text, request->length};
    for (unsigned i = 0; i < embedded_header_count; i++)
        if (!stands_in_for_optional(dialect, embedded_headers[i].Filename))
            g_array_append_val(files, embedded_headers[i]);
    if (dialect->overlay && !request->for_cache)
        g_hash_table_foreach(dialect->overlay, add_overlaid_file, files);
    if (request->with_project) g_hash_table_foreach(dialect->forwarders, add_overlaid_file, files);
    if (dialect->found && !request->for_cache)
        g_hash_table_foreach(dialect->found->texts, add_overlaid_file, files);
    g_array_append_val(files, source);
    // Of two entries for a file, clang takes the later.
    if (request->repaired) g_hash_table_foreach(request->repaired, add_repaired_file, files);

    unsigned flags = CXTranslationUnit_KeepGoing;
    if (request->for_cache)
        flags |= CXTranslationUnit_ForSerialization | CXTranslationUnit_Incomplete |
                 CXTranslationUnit_SkipFunctionBodies;
    else // For the ranges that conditionals skip.
        flags |= CXTranslationUnit_DetailedPreprocessingRecord;
    if (request->skips_ending) skip_ending(arguments, &flags);
    CXTranslationUnit translation = NULL;
    clang_parseTranslationUnit2(index, request->path, (const char *const *)arguments->pdata,
                                (int)arguments->len, &g_array_index(files, struct CXUnsavedFile, 0),
                                files->len, flags, &translation);
    return translation;
}
