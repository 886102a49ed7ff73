#include "driver/flags/database.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/command.h"
#include "driver/flags/words.h"

#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

#define DATABASE_NAME "compile_commands.json"

enum { DEEPEST_BUILD_TREE = 2 };

static void entry_free(void *data) {
    DatabaseEntry *entry = data;
    g_free(entry->path);
    g_free(entry->directory);
    g_strfreev(entry->argv);
    g_free(entry);
}

void database_free(Database *database) {
    if (!database) return;
    g_free(database->path);
    g_ptr_array_unref(database->entries);
    g_hash_table_unref(database->by_identity);
    g_free(database);
}

static GStrv read_argv(const json_t *json) {
    const json_t *arguments = json_object_get(json, "arguments");
    if (!json_is_array(arguments)) {
        const char *line = json_string_value(json_object_get(json, "command"));
        return line ? split_database_command(line) : NULL;
    }
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *argument = json_string_value(json_array_get(arguments, i));
        if (!argument) return NULL;
        g_strv_builder_add(argv, argument);
    }
    return g_strv_builder_end(argv);
}

// Most entries of a large project are C++, so only those that could say `-x cu` are translated.
static bool is_cuda_entry(const char *file, const char *const *argv, const char *directory) {
    if (is_cuda_source(file)) return true;
    const char *compiler = *skip_launchers(argv);
    const bool is_for_nvcc = compiler && is_nvcc(compiler);
    bool may_be_cuda = is_for_nvcc;
    for (const char *const *at = argv; *at && !may_be_cuda; at++)
        may_be_cuda = **at == '@' || g_str_has_suffix(*at, "cu") || g_str_has_suffix(*at, "cuda");
    if (!may_be_cuda) return false;
    g_autoptr(CompileCommand) command = command_new();
    // An entry of nvcc's that can't be read is kept, so that its job fails with the cause.
    return command_add_invocation(command, argv, directory, NULL) ? command->sources->len > 0 : is_for_nvcc;
}

// As path_identity. That asks about every part of a path, and most entries share their folder with others.
static const char *identity_of(const char *path, GHashTable *real_folders) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) return path_identity(path);
    g_autofree char *folder = g_path_get_dirname(path);
    const char *real_folder = g_hash_table_lookup(real_folders, folder);
    if (!real_folder) {
        real_folder = path_identity(folder);
        g_hash_table_insert(real_folders, g_steal_pointer(&folder), (char *)real_folder);
    }
    g_autofree char *real = g_build_filename(real_folder, strrchr(path, '/') + 1, NULL);
    return g_intern_string(real);
}

static bool add_entry(Database *database, const json_t *json, const char *base, GHashTable *real_folders) {
    const char *file = json_string_value(json_object_get(json, "file"));
    const char *spelled = json_string_value(json_object_get(json, "directory"));
    g_auto(GStrv) argv = read_argv(json);
    if (!file || !spelled || !argv) return false;
    g_autofree char *directory = path_absolute(base, spelled);
    const bool is_host = !is_cuda_entry(file, (const char *const *)argv, directory);
    if (is_host && !is_host_source(file)) return true;

    g_autofree char *path = path_absolute(directory, file);
    const char *identity = identity_of(path, real_folders);
    DatabaseEntry *earlier = g_hash_table_lookup(database->by_identity, identity);
    if (earlier && (is_host || !earlier->is_host)) return true;
    if (earlier) g_ptr_array_remove(database->entries, earlier);
    DatabaseEntry *entry = g_new(DatabaseEntry, 1);
    *entry = (DatabaseEntry){g_str_equal(path, identity) ? g_strdup(path) : path_in_real_folder(path),
                             identity, g_steal_pointer(&directory), g_steal_pointer(&argv), is_host};
    g_ptr_array_add(database->entries, entry);
    database->has_other_suffixes |= !is_host && !is_cuda_source(path);
    g_hash_table_insert(database->by_identity, (char *)identity, entry);
    return true;
}

static bool read_entries(Database *database, GError **error) {
    if (!g_file_test(database->path, G_FILE_TEST_EXISTS))
        return fail(error,
                    "there is no %s; CMake writes it under -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, "
                    "and 'bear -- make' for other builds",
                    database->path);
    json_auto_t *entries = read_json(database->path, error);
    if (!entries) return false;
    if (!json_is_array(entries))
        return fail(error, "%s: expected an array of compile commands", database->path);
    g_autofree char *folder = g_path_get_dirname(database->path);
    const char *base = path_identity(folder);
    g_autoptr(GHashTable) real_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!add_entry(database, json_array_get(entries, i), base, real_folders))
            return fail(error,
                        "%s: entry %zu needs \"file\", \"directory\", and \"command\" or \"arguments\"",
                        database->path, i + 1);
    return true;
}

char *database_file(const char *path) {
    return g_build_filename(path, g_file_test(path, G_FILE_TEST_IS_DIR) ? DATABASE_NAME : NULL, NULL);
}

Database *database_load(const char *path, GError **error) {
    Database *database = g_new(Database, 1);
    *database = (Database){
        .path = database_file(path),
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .by_identity = g_hash_table_new(NULL, NULL),
    };
    if (read_entries(database, error)) return database;
    database_free(database);
    return NULL;
}

static bool is_named_for_builds(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strstr(lower, "build") || g_str_equal(lower, "out");
}

static bool is_build_tree(const char *folder) {
    g_autofree char *cmake = g_build_filename(folder, "CMakeCache.txt", NULL);
    g_autofree char *ninja = g_build_filename(folder, "build.ninja", NULL);
    return g_file_test(cmake, G_FILE_TEST_EXISTS) || g_file_test(ninja, G_FILE_TEST_EXISTS);
}

// Such as cmake-build-debug/, build/Release/ and out/build/x64/. `depth` counts the folders entered.
static void find_newest_below(const char *folder, unsigned depth, char **newest) {
    g_autoptr(GPtrArray) names = list_folder(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        if (is_cuda_source(names->pdata[i]) || is_host_source(names->pdata[i]) || is_header(names->pdata[i]))
            continue;
        g_autofree char *below = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(below, DATABASE_NAME, NULL);
        const gint64 changed_at = file_changed_at(path);
        const bool is_for_builds = is_named_for_builds(names->pdata[i]);
        if (changed_at == 0) {
            if (is_for_builds && depth < DEEPEST_BUILD_TREE) find_newest_below(below, depth + 1, newest);
        } else if ((is_for_builds || depth > 0 || is_build_tree(below)) &&
                   (!*newest || changed_at > file_changed_at(*newest))) {
            g_free(*newest);
            *newest = g_steal_pointer(&path);
        }
    }
}

char *database_find(const char *folder, const char *root) {
    static const char *const names[] = {DATABASE_NAME, "build/" DATABASE_NAME, NULL};
    char *found = find_upwards(folder, names);
    for (g_autofree char *at = g_strdup(folder); !found; *strrchr(at, '/') = '\0') {
        find_newest_below(at, 0, &found);
        if (strlen(at) <= strlen(root) || strrchr(at, '/') == at) break;
    }
    return found;
}

const DatabaseEntry *database_entry_for(const Database *database, const char *identity) {
    const DatabaseEntry *nearest = g_hash_table_lookup(database->by_identity, identity);
    if (nearest) return nearest;
    for (guint i = 0; i < database->entries->len; i++) {
        const DatabaseEntry *entry = database->entries->pdata[i];
        if (entry->is_host && !is_host_source(identity)) continue;
        if (!nearest || path_distance(entry->identity, identity) < path_distance(nearest->identity, identity))
            nearest = entry;
    }
    return nearest;
}
