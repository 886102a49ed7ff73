#include "driver/link/atlas.h"

#include "analyzer/disk/tree.h"
#include "driver/files.h"
#include "driver/link/index.h"

#include <string.h>

struct Atlas {
    GPtrArray *sources;
    GHashTable *by_path;
    GHashTable *by_link_name; // To a GPtrArray of the parsed files that define it.
    GHashTable *by_name;      // From a name's hash, likewise, by their outlines.
    GPtrArray *outlines;      // Of GVariant *, which the sources point into.
};

static void add_definer(GHashTable *definers, const void *key, Source *source) {
    if (!g_hash_table_contains(definers, key)) g_hash_table_insert(definers, (void *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(definers, key), source);
}

static void add_source(Atlas *atlas, Index *index, const char *path) {
    if (g_hash_table_contains(atlas->by_path, path)) return;
    Source *source = g_new0(Source, 1);
    GVariant *outline = index_outline(index, path, &source->bytes);
    source->path = path;
    source->outline = outline_of(outline);
    g_ptr_array_add(atlas->outlines, outline);
    g_ptr_array_add(atlas->sources, source);
    g_hash_table_insert(atlas->by_path, (char *)path, source);
    for (size_t i = 0; i < source->outline.defined.count; i++)
        add_definer(atlas->by_name, GUINT_TO_POINTER(source->outline.defined.at[i]), source);
}

static bool is_source_name(const char *name) {
    return is_cuda_source(name) || is_host_source(name);
}

// The settings of inner folders are read only for a file that is about to be parsed.
static void add_project(Atlas *atlas, Project *project, const char *root, const CacheFolder *cache) {
    g_autoptr(Index) index = index_open(cache, root);
    const Settings *settings = project_settings(project, root, NULL);
    g_autoptr(GPtrArray) paths = tree_files(root, is_source_name);
    for (guint i = 0; settings && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!settings_exclude(settings, path))
            add_source(atlas, index,
                       g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? path_identity(path)
                                                                 : g_intern_string(path));
    }
    index_store(index);
}

// CMake and Meson keep each target's objects in a folder that is named for it.
static const char *target_of(const DatabaseEntry *entry) {
    for (char **word = entry->argv; word[0] && word[1]; word++) {
        if (!g_str_equal(word[0], "-o")) continue;
        const char *end = strstr(word[1], ".dir/") ? strstr(word[1], ".dir/") : strstr(word[1], ".p/");
        g_autofree char *target =
            end ? g_strdup_printf("%s/%.*s", entry->directory, (int)(end - word[1]), word[1]) : NULL;
        return g_intern_string(target);
    }
    return NULL;
}

static void add_database(Atlas *atlas, const Database *database, const CacheFolder *cache) {
    g_autoptr(Index) index = index_open(cache, database->path);
    for (guint i = 0; i < database->entries->len; i++) {
        const DatabaseEntry *entry = database->entries->pdata[i];
        add_source(atlas, index, entry->identity);
        ((Source *)g_hash_table_lookup(atlas->by_path, entry->identity))->target = target_of(entry);
    }
    index_store(index);
}

static void add_surroundings(Atlas *atlas, Project *project, const char *path, GHashTable *seen,
                             const CacheFolder *cache) {
    g_autofree char *folder = g_path_get_dirname(path);
    const char *root = project_root(project, folder);
    if (root && g_hash_table_add(seen, (char *)root)) add_project(atlas, project, root, cache);
    const Database *database = project_database(project, folder);
    if (database && g_hash_table_contains(database->by_identity, path_identity(path)) &&
        g_hash_table_add(seen, (void *)database))
        add_database(atlas, database, cache);
}

static void find_homes(const Atlas *atlas) {
    g_autoptr(GHashTable) homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < atlas->sources->len; i++) {
        const Source *source = atlas->sources->pdata[i];
        if (source_has_main(source)) g_hash_table_add(homes, g_path_get_dirname(source->path));
    }
    for (guint i = 0; i < atlas->sources->len; i++) {
        Source *source = atlas->sources->pdata[i];
        g_autofree char *folder = g_strdup(source->path);
        for (char *slash; !source->home && (slash = strrchr(folder, '/'));) {
            *slash = '\0';
            if (g_hash_table_contains(homes, folder)) source->home = g_intern_string(folder);
        }
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(const Source *const *)a)->path, (*(const Source *const *)b)->path);
}

Atlas *atlas_new(Plan *plan, const GPtrArray *jobs, const CacheFolder *cache) {
    Atlas *atlas = g_new(Atlas, 1);
    *atlas = (Atlas){g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref)};
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++) g_ptr_array_add(given, ((Job *)jobs->pdata[i])->path);
    g_ptr_array_extend(given, plan->other_host_files, NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < given->len; i++)
        add_surroundings(atlas, plan->project, given->pdata[i], seen, cache);
    g_autoptr(Index) uncached = index_open(NULL, "");
    for (guint i = 0; i < given->len; i++) {
        add_source(atlas, uncached, path_identity(given->pdata[i]));
        Source *source = atlas_find(atlas, given->pdata[i]);
        source->is_asked_for = true;
        source->is_root |= i < jobs->len;
        source->lacks_row = !source->is_root;
    }
    g_ptr_array_sort(atlas->sources, compare_paths);
    for (guint i = 0; i < jobs->len; i++) atlas_learn(atlas, jobs->pdata[i]);
    find_homes(atlas);
    return atlas;
}

void atlas_free(Atlas *atlas) {
    g_ptr_array_unref(atlas->sources);
    g_hash_table_unref(atlas->by_path);
    g_hash_table_unref(atlas->by_link_name);
    g_hash_table_unref(atlas->by_name);
    g_ptr_array_unref(atlas->outlines);
    g_free(atlas);
}

const GPtrArray *atlas_sources(const Atlas *atlas) {
    return atlas->sources;
}

Source *atlas_find(const Atlas *atlas, const char *path) {
    return g_hash_table_lookup(atlas->by_path, path_identity(path));
}

void atlas_learn(Atlas *atlas, Job *job) {
    Source *source = atlas_find(atlas, job->path);
    source->job = job;
    source->interface = json_object_get(job->answer, "interface");
    const char *link_name = NULL;
    const json_t *symbol = NULL;
    json_object_foreach(json_object_get(source->interface, "defined"), link_name, symbol)
        add_definer(atlas->by_link_name, link_name, source);
}

// The hashes of the last two parts of a symbol's name.
typedef struct {
    uint32_t qualifier, name;
    bool is_method;
} Spelling;

static Spelling spelling_of(const json_t *symbol) {
    const char *at = json_string_value(json_object_get(symbol, "name"));
    Spelling spelling = {.is_method = json_is_true(json_object_get(symbol, "method"))};
    for (; at; at = strstr(at, "::")) {
        at += strspn(at, ":~");
        spelling.qualifier = spelling.name;
        spelling.name = name_hash(at);
    }
    return spelling;
}

static void add_unparsed(const Atlas *atlas, uint32_t hash, GPtrArray *definers) {
    const GPtrArray *sources = g_hash_table_lookup(atlas->by_name, GUINT_TO_POINTER(hash));
    for (guint i = 0; sources && i < sources->len; i++)
        if (!((const Source *)sources->pdata[i])->interface &&
            !((const Source *)sources->pdata[i])->is_excluded &&
            !g_ptr_array_find(definers, sources->pdata[i], NULL))
            g_ptr_array_add(definers, sources->pdata[i]);
}

GPtrArray *atlas_definers(const Atlas *atlas, const char *link_name, const json_t *symbol) {
    GPtrArray *definers = g_ptr_array_new();
    GPtrArray *parsed = g_hash_table_lookup(atlas->by_link_name, link_name);
    if (parsed) g_ptr_array_extend(definers, parsed, NULL, NULL);
    const Spelling spelling = spelling_of(symbol);
    if (spelling.qualifier)
        add_unparsed(atlas, qualified_name_hash(spelling.qualifier, spelling.name), definers);
    if (!spelling.is_method) add_unparsed(atlas, qualified_name_hash(0, spelling.name), definers);
    for (guint i = definers->len; i-- > (parsed ? parsed->len : 0);)
        if (!source_may_name(definers->pdata[i], link_name)) g_ptr_array_remove_index(definers, i);
    g_ptr_array_sort(definers, compare_paths);
    return definers;
}

static void keep_alike(GPtrArray *sources, const Source *user, size_t offset) {
    const char *wanted = G_STRUCT_MEMBER(const char *, user, offset);
    guint kept = 0;
    for (guint i = 0; wanted && i < sources->len; i++)
        if (G_STRUCT_MEMBER(const char *, sources->pdata[i], offset) == wanted)
            sources->pdata[kept++] = sources->pdata[i];
    if (kept) g_ptr_array_set_size(sources, (int)kept);
}

void sources_narrow(GPtrArray *definers, const Source *user) {
    keep_alike(definers, user, offsetof(Source, target));
    keep_alike(definers, user, offsetof(Source, home));
}

GPtrArray *atlas_mentions(const Atlas *atlas, const json_t *symbol) {
    const Spelling spelling = spelling_of(symbol);
    GPtrArray *mentions = g_ptr_array_new();
    for (guint i = 0; i < atlas->sources->len; i++) {
        Source *source = atlas->sources->pdata[i];
        if (!source->is_root && names_hold(source->outline.words, spelling.name) &&
            (spelling.is_method || !names_hold(source->outline.defined, static_name_hash(spelling.name))) &&
            (!spelling.is_method || names_hold(source->outline.words, spelling.qualifier)))
            g_ptr_array_add(mentions, source);
    }
    return mentions;
}

bool source_may_name(const Source *source, const char *link_name) {
    return source->is_asked_for || !g_str_has_suffix(source->path, ".c") ||
           !g_str_has_prefix(link_name, "_Z");
}

bool source_has_main(const Source *source) {
    return source->interface ? json_is_true(json_object_get(source->interface, "has_main"))
                             : names_hold(source->outline.defined, qualified_name_hash(0, name_hash("main")));
}

bool source_uses_cuda(const Source *source) {
    return source->interface ? job_uses_cuda(source->job)
                             : source->outline.mentions_cuda || is_cuda_source(source->path);
}
