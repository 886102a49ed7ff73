#include "driver/flags/setup.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/python/reader.h"

#include <string.h>

struct SetupExtension {
    const char *folder; // Interned: that of setup.py, where its paths start.
    const json_t *description;
    GPtrArray *sources; // Interned identities, some of which are patterns.
};

struct SetupFile {
    json_t *answer;
    GArray *extensions; // Of SetupExtension.
};

bool is_setup_script(const char *path) {
    return g_str_has_suffix(path, "/setup.py");
}

static bool may_load_extension(const SourceText *text) {
    return text && strstr(text->bytes, "cpp_extension") &&
           g_regex_match_simple("(?<![\\w.])load\\s*\\(|cpp_extension\\.load\\b", text->bytes, G_REGEX_RAW,
                                0);
}

static json_t *ask_python(const char *path, const Options *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(SourceText) text = source_text_read(path, &error);
    const bool may_set_up = is_setup_script(path) && (!text || strstr(text->bytes, "Extension"));
    if (!may_set_up && !may_load_extension(text)) return NULL;
    json_t *answer = text ? python_read_one("setup", text, options, &error) : NULL;
    if (!answer) tell("warning", "%s: %s; linting without its flags", path, error->message);
    return answer;
}

static const char *text_at(const json_t *texts, size_t index) {
    return json_string_value(json_array_get(texts, index));
}

SetupFile *setup_file_read(const char *path, const Options *options) {
    SetupFile *setup = g_new(SetupFile, 1);
    *setup = (SetupFile){ask_python(path, options), g_array_new(false, false, sizeof(SetupExtension))};
    g_autofree char *folder = g_path_get_dirname(path);
    const json_t *described = json_object_get(setup->answer, "extensions");
    for (size_t i = 0; i < json_array_size(described); i++) {
        SetupExtension extension = {g_intern_string(folder), json_array_get(described, i), g_ptr_array_new()};
        const json_t *sources = json_object_get(extension.description, "sources");
        for (size_t j = 0; text_at(sources, j); j++) {
            g_autofree char *source = g_canonicalize_filename(text_at(sources, j), folder);
            g_ptr_array_add(extension.sources, (char *)path_identity(source));
        }
        g_array_append_val(setup->extensions, extension);
    }
    return setup;
}

void setup_file_free(SetupFile *setup) {
    for (guint i = 0; i < setup->extensions->len; i++)
        g_ptr_array_unref(g_array_index(setup->extensions, SetupExtension, i).sources);
    g_array_unref(setup->extensions);
    json_decref(setup->answer);
    g_free(setup);
}

// A pattern's `**/` may also stand for no folder at all.
static bool names_file(const char *source, const char *identity) {
    g_autoptr(GString) pattern = g_string_new(source);
    g_string_replace(pattern, "**/", "*", 0);
    return g_pattern_match_simple(pattern->str, identity);
}

const SetupExtension *setup_extension_of(const SetupFile *setup, const char *path) {
    const char *identity = path_identity(path);
    for (guint i = 0; i < setup->extensions->len; i++) {
        const SetupExtension *extension = &g_array_index(setup->extensions, SetupExtension, i);
        for (guint j = 0; j < extension->sources->len; j++)
            if (names_file(extension->sources->pdata[j], identity)) return extension;
    }
    return NULL;
}

const SetupExtension *setup_extension_near(const SetupFile *setup, const char *path) {
    const SetupExtension *nearest = NULL;
    unsigned least = G_MAXUINT;
    for (guint i = 0; i < setup->extensions->len; i++) {
        const SetupExtension *extension = &g_array_index(setup->extensions, SetupExtension, i);
        if (!nearest) nearest = extension; // Its sources may all be made at run time.
        for (guint j = 0; j < extension->sources->len; j++) {
            const unsigned distance = path_distance(extension->sources->pdata[j], path_identity(path));
            if (distance >= least) continue;
            least = distance;
            nearest = extension;
        }
    }
    return nearest;
}

// `option` goes before each item, unless it is NULL.
static bool add_list(const SetupExtension *extension, const char *key, const char *option, Dialect dialect,
                     CompileCommand *command, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const json_t *items = json_object_get(extension->description, key);
    for (size_t i = 0; text_at(items, i); i++) {
        if (option) g_strv_builder_add(builder, option);
        g_strv_builder_add(builder, text_at(items, i));
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return command_add_flags(command, (const char *const *)arguments, dialect, extension->folder, error);
}

bool setup_add_flags(const SetupExtension *extension, const char *path, CompileCommand *command,
                     GError **error) {
    const bool is_host = is_host_source(path);
    return add_list(extension, "include_dirs", "-I", DIALECT_CLANG, command, error) &&
           add_list(extension, "macros", "-D", DIALECT_CLANG, command, error) &&
           add_list(extension, is_host ? "cxx" : "nvcc", NULL, is_host ? DIALECT_CLANG : DIALECT_NVCC,
                    command, error);
}
