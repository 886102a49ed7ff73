// Once a file lacks one header, all that its text and theirs may include are looked up together, whatever the
// conditions, so that one parse serves. Each gets a forwarder, which exists only in memory. Unlike -I, that
// can't shadow another header, and does nothing if its #include turns out to be inactive.
#include "analyzer/parse/finder.h"
#include "analyzer/parse/globs.h"

#include "analyzer/disk/tree.h"
#include "analyzer/parse/build_files.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/generated.h"
#include "analyzer/parse/libraries.h"
#include "analyzer/parse/project_headers.h"
#include "analyzer/parse/sought.h"

#include <string.h>

#define TORCH_FORWARDER(header) "#pragma clang system_header\n#include <" header ">\n"

// How sure it is that the preprocessor gets to a file or an #include.
typedef enum { NEVER_SEEN, MAYBE_REACHED, SURELY_REACHED } Reach;

typedef struct {
    Reach reach;
    bool is_missing; // Known to be. Until `is_tested`, no library has been asked for it.
    bool is_tested;
} Want;

struct HeaderFinder {
    const ParseOptions *options;
    FoundHeaders found;
    GHashTable *visited; // From a path to its Reach.
    GHashTable *wants;   // From the name of a header that is not in the project's -I folders to its Want.
    GHashTable *folders; // The set of those that the build must name, since a needed header is only there.
    GHashTable *asked;
    BuildFiles *build; // NULL until they are needed.
    GPtrArray *consulted;
    bool has_looked_ahead;
};

static GHashTable *new_table(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

HeaderFinder *finder_new(const ParseOptions *options) {
    HeaderFinder *finder = g_new(HeaderFinder, 1);
    *finder = (HeaderFinder){
        .options = options,
        .found = {new_table(NULL), new_table((GDestroyNotify)g_bytes_unref), g_ptr_array_new()},
        .visited = new_table(NULL),
        .wants = new_table(g_free),
        .folders = new_table(NULL),
        .asked = new_table(NULL),
        .consulted = g_ptr_array_new()};
    return finder;
}

void finder_free(HeaderFinder *finder) {
    GHashTable *tables[] = {finder->found.paths, finder->found.texts, finder->visited,
                            finder->wants,       finder->folders,     finder->asked};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) g_hash_table_unref(tables[i]);
    g_ptr_array_unref(finder->found.optional);
    build_files_free(finder->build);
    g_ptr_array_unref(finder->consulted);
    g_free(finder);
}

const FoundHeaders *finder_found(const HeaderFinder *finder) {
    return &finder->found;
}

static Want *want(HeaderFinder *finder, const char *name, Reach reach) {
    Want *wanted = g_hash_table_lookup(finder->wants, name);
    if (!wanted) g_hash_table_insert(finder->wants, g_strdup(name), wanted = g_new0(Want, 1));
    wanted->reach = MAX(wanted->reach, reach);
    return wanted;
}

// A header that is asked for with __has_include may be meant to be absent.
static bool is_optional(const GArray *directives, const char *name) {
    for (guint i = 0; i < directives->len; i++) {
        const char *probe = strcasestr(g_array_index(directives, Directive, i).rest, "has_include");
        if (probe && strstr(probe, name)) return true;
    }
    return false;
}

// Such a library gets no stand-in either. But a file that asks for one of PyTorch's headers wants its
// version.
static void note_optional_libraries(HeaderFinder *finder, const Directive *directive) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    sought_probes(directive, names);
    for (guint i = 0; i < names->len; i++) {
        const Library *library = library_of(names->pdata[i]);
        if (library && !library_is_pytorch(library) && has_stand_in(names->pdata[i]) &&
            !g_ptr_array_find(finder->found.optional, library, NULL))
            g_ptr_array_add(finder->found.optional, (void *)library);
    }
}

static void visit_header(HeaderFinder *finder, const Dialect *dialect, const char *path, Reach reach);

static void follow(HeaderFinder *finder, const Dialect *dialect, const char *name, const char *beside,
                   Reach reach) {
    g_autofree char *path = project_header_find(dialect, name, beside);
    if (path) visit_header(finder, dialect, path, reach);
    if (!path || g_strcmp0(path, g_hash_table_lookup(finder->found.paths, name)) == 0)
        want(finder, name, reach);
}

static void visit_file(HeaderFinder *finder, const Dialect *dialect, const char *path,
                       const GArray *directives, Reach reach) {
    g_autofree char *folder = g_path_get_dirname(path);
    int conditions = -(int)directives_have_include_guard(directives);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        conditions += directive_opens_conditional(directive) - g_str_equal(directive->name, "endif");
        if (strstr(directive->name, "if")) note_optional_libraries(finder, directive);
        g_autofree char *name = directive_header(directive);
        const bool is_quoted = *directive->rest == '"';
        // The C++ library's may be anywhere. Clang will tell if such a header is missing.
        if (!name || (!is_quoted && !strpbrk(name, "./"))) continue;
        if (conditions <= 0 || !is_optional(directives, name))
            follow(finder, dialect, name, is_quoted ? folder : NULL, conditions > 0 ? MAYBE_REACHED : reach);
    }
}

static void visit_header(HeaderFinder *finder, const Dialect *dialect, const char *path, Reach reach) {
    if (GPOINTER_TO_UINT(g_hash_table_lookup(finder->visited, path)) >= reach) return;
    g_hash_table_insert(finder->visited, g_strdup(path), GUINT_TO_POINTER(reach));
    const GArray *directives = project_header_directives(dialect, path);
    if (directives) visit_file(finder, dialect, path, directives, reach);
}

static bool is_missing(Want *wanted, const Dialect *dialect, const char *name) {
    if (!wanted->is_tested) wanted->is_missing = !library_has_header(dialect, name);
    wanted->is_tested = true;
    return wanted->is_missing;
}

static const BuildFiles *build_files(HeaderFinder *finder) {
    if (finder->build) return finder->build;
    finder->build = build_files_read(finder->options->path, finder->options->header_tree);
    g_ptr_array_extend(finder->consulted, finder->build->paths, NULL, NULL);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(finder->build->sought, NULL);
    // So that the cache notices a new one.
    for (char **name = names; *name; name++) g_hash_table_add(finder->asked, g_strdup(*name));
    return finder->build;
}

const char *finder_stated_definition(HeaderFinder *finder, const char *macro) {
    return finder->options->header_tree ? g_hash_table_lookup(build_files(finder)->definitions, macro) : NULL;
}

// The one among `paths` to which just one of the set of `folders` leads, or NULL.
static const char *only_in(GHashTable *folders, const GPtrArray *paths, const char *name) {
    const char *only = NULL;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *folder = tree_include_folder(paths->pdata[i], name);
        if (!g_hash_table_contains(folders, folder)) continue;
        if (only) return NULL;
        only = paths->pdata[i];
    }
    return only;
}

// A project with a folder for each kind of processor is linted as its CUDA build.
static const char *only_for_cuda(const GPtrArray *paths, const char *name) {
    g_autoptr(GHashTable) folders = new_table(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *folder = tree_include_folder(paths->pdata[i], name);
        if (g_str_has_suffix(folder, "/cuda")) g_hash_table_add(folders, g_steal_pointer(&folder));
    }
    return only_in(folders, paths, name);
}

// Copies of one text are as good as each other, unless they include their neighbours.
static bool are_copies(HeaderFinder *finder, const GPtrArray *paths) {
    g_autofree char *first = NULL;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = NULL;
        g_ptr_array_add(finder->consulted, paths->pdata[i]);
        if (!g_file_get_contents(paths->pdata[i], &text, NULL, NULL) || (first && !g_str_equal(first, text)))
            return false;
        if (!first) first = g_steal_pointer(&text);
    }
    return !g_regex_match_simple("#\\s*include\\s*[^<\\s]", first, G_REGEX_RAW, 0);
}

// The path of the header's template, which clang will then read as the build would have written it.
static const char *generate(HeaderFinder *finder, const char *name) {
    const char *path = generated_template(finder->options, name);
    GBytes *text = path ? generated_text(finder->options, path) : NULL;
    if (text) g_hash_table_insert(finder->found.texts, g_strdup(path), text);
    return text ? path : NULL;
}

static const char *choose_among(HeaderFinder *finder, const GPtrArray *paths, const char *name) {
    if (paths->len <= 1) return paths->len == 1 ? paths->pdata[0] : generate(finder, name);
    const char *path = only_in(finder->folders, paths, name);
    if (!path) path = only_in(build_files(finder)->folders, paths, name);
    if (!path) path = tree_header_by_layout(paths, name, finder->options->path);
    if (!path) path = only_for_cuda(paths, name);
    return path || !are_copies(finder, paths) ? path : paths->pdata[0];
}

static const char *choose(HeaderFinder *finder, const char *name) {
    g_hash_table_add(finder->asked, g_strdup(name));
    const char *path = choose_among(finder, tree_headers_fitting(finder->options->header_tree, name), name);
    return path && !strpbrk(path, "\"\r\n") ? path : NULL; // No #include can spell those.
}

static void take(HeaderFinder *finder, const char *name, const char *path) {
    char *text = g_strdup_printf("#include \"%s\"\n", path);
    g_hash_table_insert(finder->found.paths, g_strdup(name), (char *)path);
    g_hash_table_insert(finder->found.texts, g_build_filename(FOUND_HEADERS, name, NULL),
                        g_bytes_new_take(text, strlen(text)));
}

// Looks up each missing header that has just one candidate, or each that has several. True if it took any.
static bool look_up(HeaderFinder *finder, const Dialect *dialect, bool among_several) {
    bool has_taken = false;
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(finder->wants), (GCompareFunc)strcmp);
    for (const GList *each = names; each; each = each->next) {
        const char *name = each->data;
        Want *wanted = g_hash_table_lookup(finder->wants, name);
        if (!is_missing(wanted, dialect, name)) continue;
        if ((tree_headers_fitting(finder->options->header_tree, name)->len > 1) != among_several) continue;
        const char *path = g_hash_table_lookup(finder->found.paths, name);
        const bool is_new = !path;
        if (is_new) path = choose(finder, name);
        if (!path) continue;
        if (is_new) take(finder, name, path);
        has_taken |= is_new;
        if (wanted->reach == SURELY_REACHED && !among_several &&
            !g_hash_table_contains(finder->found.texts, path))
            g_hash_table_add(finder->folders, tree_include_folder(path, name));
        visit_header(finder, dialect, path, wanted->reach);
    }
    return has_taken;
}

static void look_up_all(HeaderFinder *finder, const Dialect *dialect) {
    while (look_up(finder, dialect, false) || look_up(finder, dialect, true)) continue;
}

static gboolean is_sure_to_fail(void *name, void *wanted, void *dialect) {
    return ((Want *)wanted)->reach == SURELY_REACHED && is_missing(wanted, dialect, name);
}

void finder_look_ahead(HeaderFinder *finder, const Dialect *dialect) {
    if (finder->has_looked_ahead) return;
    finder->has_looked_ahead = true;
    for (guint i = 0; i < dialect->forced->len; i++)
        follow(finder, dialect, dialect->forced->pdata[i], ".", SURELY_REACHED);
    size_t length = 0;
    const char *text = g_bytes_get_data(finder->options->text, &length);
    g_autoptr(GArray) directives = directives_scan(text, length);
    g_autofree char *path = g_canonicalize_filename(finder->options->path, NULL);
    visit_file(finder, dialect, path, directives, SURELY_REACHED);
    if (finder->options->header_tree && g_hash_table_find(finder->wants, is_sure_to_fail, (void *)dialect))
        look_up_all(finder, dialect);
}

static bool mend_from_tree(HeaderFinder *finder, const Dialect *dialect, const GArray *errors) {
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind != ERROR_MISSING_HEADER || g_hash_table_contains(finder->found.paths, error->message))
            continue;
        Want *wanted = want(finder, error->message, SURELY_REACHED);
        if (error->translation) wanted->is_tested = wanted->is_missing = true; // Else a stand-in was read.
        if (is_missing(wanted, dialect, error->message)) g_ptr_array_add(missed, error->message);
    }
    if (missed->len > 0) look_up_all(finder, dialect);
    for (guint i = 0; i < missed->len; i++)
        if (g_hash_table_contains(finder->found.paths, missed->pdata[i])) return true;
    return false;
}

// PyTorch has thousands of headers, and the stand-in answers to the usual ones. The rest lead to it too: a
// file that needs what only they declare still has errors.
static bool lead_to_torch_stand_in(HeaderFinder *finder, const Dialect *dialect, const char *name) {
    static const char *const headers[] = {"ATen/*", "c10/*", "torch/*", "THC/*", NULL};
    g_autofree char *path = g_build_filename(FOUND_HEADERS, name, NULL);
    if (!matches_any(headers, name) || g_hash_table_contains(finder->found.texts, path) ||
        library_has_header(dialect, "c10/macros/cmake_macros.h")) // Only the real PyTorch has that.
        return false;
    const char *text = g_str_has_prefix(name, "torch/") ? TORCH_FORWARDER("torch/all.h")
                       : strstr(name, "cuda") || g_str_has_prefix(name, "THC/")
                           ? TORCH_FORWARDER("ATen/cuda/CUDAContext.h")
                           : TORCH_FORWARDER("ATen/ATen.h");
    g_hash_table_insert(finder->found.texts, g_steal_pointer(&path), g_bytes_new_static(text, strlen(text)));
    return true;
}

// On Windows, a system header such as <thrust\sort.h> may be spelled with a backslash.
static bool lead_to_slashed_name(HeaderFinder *finder, const char *name) {
    g_autofree char *path = g_build_filename(FOUND_HEADERS, name, NULL);
    if (!strchr(name, '\\') || strchr(name, '>') || g_hash_table_contains(finder->found.texts, path))
        return false;
    char *text = g_strdelimit(g_strdup_printf("#include <%s>\n", name), "\\", '/');
    g_hash_table_insert(finder->found.texts, g_steal_pointer(&path), g_bytes_new_take(text, strlen(text)));
    return true;
}

bool finder_mend(HeaderFinder *finder, const Dialect *dialect, const GArray *errors) {
    bool is_mended = finder->options->header_tree && mend_from_tree(finder, dialect, errors);
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind == ERROR_MISSING_HEADER)
            is_mended |= lead_to_torch_stand_in(finder, dialect, error->message) ||
                         lead_to_slashed_name(finder, error->message);
    }
    return is_mended;
}

GStrv finder_names_asked(const HeaderFinder *finder) {
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(finder->asked, NULL);
    return g_strdupv(names);
}

const GPtrArray *finder_files_consulted(const HeaderFinder *finder) {
    return finder->consulted;
}
