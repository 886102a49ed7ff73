#include "analyzer/parse/build_files.h"

#include <string.h>

static const char *const usual_names[] = {"CMakeLists.txt", "GNUmakefile", "Makefile", "makefile", NULL};

typedef struct {
    BuildFiles *build;
    const char *folder, *tree;
    GHashTable *definitions; // This folder's own.
} Reader;

typedef void NoteItem(Reader *reader, const char *item);

static void note_definition(Reader *reader, const char *item) {
    if (g_str_has_prefix(item, "-D")) item += strlen("-D");
    const bool is_literal = g_regex_match_simple("^\\w+(=[\\w.+-]+)?$", item, G_REGEX_RAW, 0);
    char *macro = g_strndup(item, strcspn(item, "="));
    g_autofree char *flag = is_literal ? g_strconcat("-D", item, strchr(item, '=') ? "" : "=1", NULL) : NULL;
    void *earlier = NULL;
    const bool differs = g_hash_table_lookup_extended(reader->definitions, macro, NULL, &earlier) &&
                         g_strcmp0(earlier, flag) != 0;
    g_hash_table_insert(reader->definitions, macro, differs ? NULL : g_steal_pointer(&flag));
}

static void note_folder(Reader *reader, const char *item) {
    g_autoptr(GString) folder = g_string_new(item);
    g_string_replace(folder, "$<BUILD_INTERFACE:", "", 0);
    g_string_replace(folder, ">", "", 0);
    g_string_replace(folder, "${CMAKE_CURRENT_SOURCE_DIR}", reader->folder, 0);
    g_string_replace(folder, "${CMAKE_CURRENT_LIST_DIR}", reader->folder, 0);
    // Any other variable at the start mostly stands for the project's root, under a name of its own.
    const bool is_rooted =
        folder->str[0] == '$' && (strchr(folder->str, '/') || strstr(folder->str, "_SOURCE_DIR}"));
    if (is_rooted)
        g_string_prepend(g_string_erase(folder, 0, (gssize)strcspn(folder->str, "/")), reader->tree);
    g_hash_table_add(reader->build->folders, g_canonicalize_filename(folder->str, reader->folder));
}

// Notes each word of the first group, wherever `pattern` matches outside a comment.
static void note_matches(Reader *reader, const char *text, const char *pattern, NoteItem *note) {
    g_autofree char *uncommented = g_strconcat("#.*(*SKIP)(*FAIL)|", pattern, NULL);
    g_autoptr(GRegex) regex = g_regex_new(uncommented, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_auto(GStrv) items = g_regex_split_simple("(?:[\\s\";]|#.*)+", list, G_REGEX_RAW, 0);
        for (char **item = items; *item; item++)
            if (**item) note(reader, *item);
    }
}

// Puts a variable's value in its place, if the file sets it just once, and to one word.
static gboolean expand_variable(const GMatchInfo *use, GString *result, G_GNUC_UNUSED void *unused) {
    g_autofree char *name = g_match_info_fetch(use, 1);
    g_autofree char *pattern =
        g_strdup_printf("#.*(*SKIP)(*FAIL)|(?|(?<!-D)\\b%s[ \\t]*[:?]?=[ \\t]*([\\w.]+(?=[ "
                        "\\t]*(?:#|\\r?$))|)|\\b%s[ \\t]*\\+=()|"
                        "(?i:set)\\s*\\(\\s*%s\\s+\"?([\\w.]+(?=\"?\\s*(?:\\)|CACHE))|))",
                        name, name, name);
    g_autoptr(GRegex) setting = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *value =
        g_regex_match(setting, g_match_info_get_string(use), 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    const bool is_settled = value && *value && !g_match_info_next(match, NULL);
    g_string_append(result, is_settled ? value : "$");
    return FALSE;
}

// Only those that open the value of a definition.
static char *with_variables_expanded(const char *text) {
    g_autoptr(GRegex) use = g_regex_new("(?<=\\w=)\\$[({](\\w+)[)}]", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(use, text, -1, 0, 0, expand_variable, NULL, NULL);
}

static void read_file(Reader *reader, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, reader->folder);
    g_autofree char *written = NULL;
    if (!g_str_has_prefix(path, reader->tree) ||
        g_ptr_array_find_with_equal_func(reader->build->paths, path, g_str_equal, NULL))
        return;
    g_hash_table_add(reader->build->sought, g_path_get_basename(path));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &written, NULL, NULL))
        return;
    g_autofree char *text = with_variables_expanded(written);
    if (!text) return;
    g_ptr_array_add(reader->build->paths, g_steal_pointer(&path));
    note_matches(reader, text, "(?<![\\w-])-D ?(\\w+(?:=[^\\s\"');]*)?)", note_definition);
    note_matches(
        reader, text,
        "(?i:add_compile_definitions\\s*\\(|target_compile_definitions\\s*\\(\\s*\\S+\\s+[A-Z]+)([^)]*)",
        note_definition);
    note_matches(reader, text, "(?<![\\w-])-I ?((?:\\$\\(\\w+\\)|[^\\s\"');])+)", note_folder);
    note_matches(reader, text,
                 "(?i:target_include_directories\\s*\\(\\s*\\S+|include_directories\\s*\\()([^)]*)",
                 note_folder);
    note_matches(reader, text, "(?m)^[ \\t]*-?include(?:[ \\t]+|\\s*\\()([\\w./ -]+)", read_file);
}

static GHashTable *new_table(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void keep_unless_nearer(void *macro, void *flag, void *nearer) {
    if (!g_hash_table_contains(nearer, macro)) g_hash_table_insert(nearer, g_strdup(macro), g_strdup(flag));
}

BuildFiles *build_files_read(const char *linted_path, const char *tree) {
    BuildFiles *build = g_new(BuildFiles, 1);
    *build = (BuildFiles){g_ptr_array_new_with_free_func(g_free), new_table(NULL), new_table(g_free),
                          new_table(NULL)};
    g_autofree char *folder = g_canonicalize_filename(linted_path, NULL);
    for (char *slash; (slash = strrchr(folder, '/')) && (*slash = '\0', g_str_has_prefix(folder, tree));) {
        g_autoptr(GHashTable) definitions = new_table(g_free);
        Reader reader = {build, folder, tree, definitions};
        for (const char *const *name = usual_names; *name; name++) read_file(&reader, *name);
        g_hash_table_foreach(definitions, keep_unless_nearer, build->definitions);
    }
    return build;
}

void build_files_free(BuildFiles *build) {
    if (!build) return;
    g_ptr_array_unref(build->paths);
    g_hash_table_unref(build->sought);
    g_hash_table_unref(build->definitions);
    g_hash_table_unref(build->folders);
    g_free(build);
}
