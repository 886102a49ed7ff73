#include "driver/flags/command.h"

#include "analyzer/cuda/limits.h"
#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/table.h"
#include "driver/flags/words.h"
#include "driver/sources.h"

#include <string.h>

enum { MOST_OPTIONS_FILES = 64 };

// What -x says.
typedef enum { LANGUAGE_BY_SUFFIX, LANGUAGE_CUDA, LANGUAGE_OTHER } Language;

typedef struct {
    CompileCommand *command;
    const char *directory;
    GPtrArray *inputs; // Of char *: the arguments that are not options.
    Language language;
    unsigned options_files;
} Translation;

// Where a list of arguments stands, which decides how its values are cut up.
typedef enum { IN_CLANG_COMMAND, IN_NVCC_COMMAND, IN_NVCC_OPTIONS_FILE } Context;

static bool add_arguments(Translation *translation, const char *const *arguments, Context context,
                          GError **error);

CompileCommand *command_new(void) {
    CompileCommand *command = g_new0(CompileCommand, 1);
    command->flags = g_ptr_array_new_with_free_func(g_free);
    command->include_folders = g_ptr_array_new_with_free_func(g_free);
    command->sources = g_ptr_array_new_with_free_func(g_free);
    command->targets = g_array_new(false, false, sizeof(unsigned));
    return command;
}

void command_free(CompileCommand *command) {
    if (!command) return;
    g_ptr_array_unref(command->flags);
    g_ptr_array_unref(command->include_folders);
    g_ptr_array_unref(command->sources);
    g_array_unref(command->targets);
    g_free(command->output);
    g_free(command->output_folder);
    g_free(command->cuda_path);
    g_free(command);
}

static void add_flag(CompileCommand *command, const char *name, const char *value) {
    g_ptr_array_add(command->flags, g_strconcat(name, value, NULL));
}

static void set_path(char **field, const Translation *translation, const char *path) {
    g_free(*field);
    *field = path_absolute(translation->directory, path);
}

// Code built for several architectures picks its path at run time, so the roomiest one raises no false alarm.
static bool is_roomier(unsigned arch, unsigned than) {
    if (arch == 0 || than == 0) return arch != 0;
    int64_t more_bytes = shared_bytes_limit((int)arch) - shared_bytes_limit((int)than);
    return more_bytes != 0 ? more_bytes > 0 : arch > than;
}

static void add_target(GArray *targets, unsigned arch) {
    guint place = 0;
    while (place < targets->len && g_array_index(targets, unsigned, place) < arch) place++;
    if (place == targets->len || g_array_index(targets, unsigned, place) != arch)
        g_array_insert_val(targets, place, arch);
}

// `value` names them in any spelling, such as arch=compute_80,code=[sm_86].
static void add_architectures(CompileCommand *command, const char *value) {
    for (const char *at = value; (at = strchr(at, '_')); at++) {
        guint64 arch = g_ascii_strtoull(at + 1, NULL, 10);
        bool is_real = at - value >= 2 && g_str_has_prefix(at - 2, "sm_");
        if (arch > 0 && arch < 1000 && (is_real || !strstr(value, "sm_")))
            add_target(command->targets, (unsigned)arch);
        if (arch < 1000 && is_roomier((unsigned)arch, command->arch)) command->arch = (unsigned)arch;
    }
}

static Language language_named(const char *name) {
    if (g_str_equal(name, "cu") || g_str_equal(name, "cuda")) return LANGUAGE_CUDA;
    return g_str_equal(name, "none") ? LANGUAGE_BY_SUFFIX : LANGUAGE_OTHER;
}

static bool add_shell_words(Translation *translation, const char *text, GError **error) {
    g_auto(GStrv) words = NULL;
    // Text that a shell rejects is the compiler's to complain of.
    return !g_shell_parse_argv(text, NULL, &words, NULL) ||
           add_arguments(translation, (const char *const *)words, IN_CLANG_COMMAND, error);
}

static bool add_options_file(Translation *translation, const char *name, Context context, GError **error) {
    if (++translation->options_files > MOST_OPTIONS_FILES)
        return fail(error, "more than %d options files are read; does one name itself?", MOST_OPTIONS_FILES);
    g_autofree char *path = path_absolute(translation->directory, name);
    g_autoptr(SourceText) text = source_text_read(path, error);
    if (!text) {
        g_prefix_error(error, "cannot read the options file %s: ", path);
        return false;
    }
    const char *flags = skip_byte_order_mark(text->bytes);
    if (context == IN_CLANG_COMMAND) return add_shell_words(translation, flags, error);
    g_auto(GStrv) words = split_options_file(flags);
    return add_arguments(translation, (const char *const *)words, IN_NVCC_OPTIONS_FILE, error);
}

// nvcc hands each item to a shell, so one item may hold several flags.
static bool add_host_flags(Translation *translation, const char *value, GError **error) {
    g_auto(GStrv) items = split_list(value, true);
    g_autofree char *line = g_strjoinv(" ", items);
    return add_shell_words(translation, line, error);
}

static bool apply_to_item(Translation *translation, const Flag *flag, const char *item, Context context,
                          GError **error) {
    CompileCommand *command = translation->command;
    g_autofree char *path = path_absolute(translation->directory, item);
    switch (flag->action) {
    case FLAG_OPTIONS_FILE: return add_options_file(translation, item, context, error);
    case FLAG_FOLDER:
        add_flag(command, flag->meaning, path);
        g_ptr_array_add(command->include_folders, g_steal_pointer(&path));
        return true;
    case FLAG_HEADER: // Looked for in the compiler's folder first, then along the include path.
        add_flag(command, flag->meaning, g_file_test(path, G_FILE_TEST_EXISTS) ? path : item);
        return true;
    default:
        add_flag(command, flag->meaning, item);
        if (g_str_has_prefix(item, "CUDA_API_PER_THREAD_DEFAULT_STREAM"))
            command->per_thread_stream = g_str_equal(flag->meaning, "-D");
        return true;
    }
}

static bool apply_to_list(Translation *translation, const Flag *flag, const char *value, Context context,
                          GError **error) {
    if (context == IN_CLANG_COMMAND)
        return !*value || apply_to_item(translation, flag, value, context, error);
    g_auto(GStrv) items = split_list(value, flag->action == FLAG_MACRO && context == IN_NVCC_COMMAND);
    for (char **item = items; *item; item++)
        if (!apply_to_item(translation, flag, *item, context, error)) return false;
    return true;
}

static bool apply(Translation *translation, const Flag *flag, const char *value, Context context,
                  GError **error) {
    CompileCommand *command = translation->command;
    switch (flag->action) {
    case FLAG_FOLDER:
    case FLAG_HEADER:
    case FLAG_MACRO:
    case FLAG_OPTIONS_FILE: return apply_to_list(translation, flag, value, context, error);
    case FLAG_HOST_FLAGS: return context == IN_CLANG_COMMAND || add_host_flags(translation, value, error);
    case FLAG_BECOMES: add_flag(command, flag->meaning, NULL); break;
    case FLAG_STANDARD:
        if (strstr(value, "++")) add_flag(command, "-std=", value);
        break;
    case FLAG_LANGUAGE: translation->language = language_named(value); break;
    case FLAG_ARCH: add_architectures(command, value); break;
    case FLAG_STREAM: command->per_thread_stream = g_str_equal(value, "per-thread"); break;
    case FLAG_TOOLKIT: set_path(&command->cuda_path, translation, value); break;
    case FLAG_OUTPUT: set_path(&command->output, translation, value); break;
    case FLAG_OUTPUT_FOLDER: set_path(&command->output_folder, translation, value); break;
    case FLAG_PHASE: command->output_suffix = flag->meaning; break;
    case FLAG_DEVICE_OBJECT: command->output_suffix = flag->meaning; G_GNUC_FALLTHROUGH;
    case FLAG_RELOCATABLE:
        if (!g_str_equal(value, "false")) add_flag(command, "-D__CUDACC_RDC__", NULL);
        break;
    case FLAG_ARCHIVE: command->makes_archive = true; break;
    case FLAG_NO_COMPILE: command->compiles_nothing = true; break;
    case FLAG_IGNORED: break;
    }
    return true;
}

static bool add_arguments(Translation *translation, const char *const *arguments, Context context,
                          GError **error) {
    for (const char *const *at = arguments; *at; at++) {
        if (**at == '@') {
            if (!add_options_file(translation, *at + 1, IN_CLANG_COMMAND, error)) return false;
            continue;
        }
        if (**at != '-') {
            g_ptr_array_add(translation->inputs, g_strdup(*at));
            continue;
        }
        const char *value = NULL;
        const Flag *flag = flag_find(*at, &value);
        if (!flag) continue;
        if (flag->value != VALUE_NONE && !value) {
            if (!at[1]) return fail(error, "the compiler flag '%s' needs a value", *at);
            value = *++at;
        }
        if (!apply(translation, flag, value ? value : "", context, error)) return false;
    }
    return true;
}

static bool is_compiled_as_cuda(const char *input, Language language) {
    static const char *const suffixes[] = {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".C", ".c++", NULL};
    if (language == LANGUAGE_BY_SUFFIX) return is_cuda_source(input);
    const char *suffix = strrchr(input, '.');
    return language == LANGUAGE_CUDA && suffix && g_strv_contains(suffixes, suffix);
}

bool command_add_flags(CompileCommand *command, const char *const *arguments, Dialect dialect,
                       const char *directory, GError **error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    Translation translation = {.command = command, .directory = directory, .inputs = inputs};
    if (!add_arguments(&translation, arguments, dialect == DIALECT_NVCC ? IN_NVCC_COMMAND : IN_CLANG_COMMAND,
                       error))
        return false;
    for (guint i = 0; i < inputs->len; i++)
        if (is_compiled_as_cuda(inputs->pdata[i], translation.language))
            g_ptr_array_add(command->sources, path_absolute(directory, inputs->pdata[i]));
    return true;
}

static bool is_named(const char *program, const char *const *patterns) {
    g_autofree char *name = g_path_get_basename(program);
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name)) return true;
    return false;
}

static bool is_launcher(const char *program) {
    static const char *const names[] = {"ccache", "sccache",  "buildcache", "distcc",
                                        "icecc",  "cudalint", NULL};
    return is_named(program, names);
}

static bool is_nvcc(const char *program) {
    static const char *const names[] = {"nvcc", "nvcc-*", "nvcc_*", "nvcc.*", NULL};
    return is_named(program, names);
}

bool is_compiler_or_launcher(const char *program) {
    static const char *const names[] = {"clang", "clang-*", "*clang++*", "*gcc", "gcc-*",
                                        "*g++",  "g++-*",   "cc",        "c++",  NULL};
    if (is_cuda_source(program) || is_header(program)) return false;
    return is_launcher(program) || is_nvcc(program) || is_named(program, names);
}

// The toolkit that this nvcc is part of, or NULL.
static char *toolkit_of(const char *nvcc, const char *directory) {
    g_autofree char *path = strchr(nvcc, '/') ? path_absolute(directory, nvcc) : g_find_program_in_path(nvcc);
    if (!path) return NULL;
    g_autofree char *root = g_canonicalize_filename("../..", path_identity(path));
    g_autofree char *header = g_build_filename(root, "include", "cuda_runtime.h", NULL);
    return g_file_test(header, G_FILE_TEST_EXISTS) ? g_steal_pointer(&root) : NULL;
}

static bool add_from_environment(CompileCommand *command, const char *variable, const char *directory,
                                 GError **error) {
    const char *value = g_getenv(variable);
    g_auto(GStrv) words = split_options_file(value ? value : "");
    return command_add_flags(command, (const char *const *)words, DIALECT_NVCC, directory, error);
}

bool command_add_invocation(CompileCommand *command, const char *const *argv, const char *directory,
                            GError **error) {
    // A launcher's own options, such as ccache's compiler_check=content, come before the compiler.
    while (*argv && is_launcher(*argv))
        for (argv++; *argv && !is_compiler_or_launcher(*argv) && (**argv == '-' || strchr(*argv, '='));)
            argv++;
    if (!*argv) return true;
    if (!is_nvcc(*argv)) return command_add_flags(command, argv + 1, DIALECT_CLANG, directory, error);

    g_free(command->cuda_path);
    command->cuda_path = toolkit_of(*argv, directory);
    return add_from_environment(command, "NVCC_PREPEND_FLAGS", directory, error) &&
           command_add_flags(command, argv + 1, DIALECT_NVCC, directory, error) &&
           add_from_environment(command, "NVCC_APPEND_FLAGS", directory, error);
}

GStrv command_outputs(const CompileCommand *command, const char *directory) {
    g_autoptr(GStrvBuilder) outputs = g_strv_builder_new();
    const char *folder = command->output_folder ? command->output_folder : directory;
    if (command->output) {
        g_strv_builder_add(outputs, command->output);
    } else if (!command->output_suffix) {
        g_autofree char *path = g_build_filename(folder, command->makes_archive ? "a.a" : "a.out", NULL);
        g_strv_builder_add(outputs, path);
    } else {
        for (guint i = 0; i < command->sources->len; i++) {
            g_autofree char *stem = g_path_get_basename(command->sources->pdata[i]);
            *strrchr(stem, '.') = '\0';
            g_autofree char *path = g_strconcat(folder, "/", stem, command->output_suffix, NULL);
            g_strv_builder_add(outputs, path);
        }
    }
    return g_strv_builder_end(outputs);
}
