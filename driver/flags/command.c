#include "driver/flags/command.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/table.h"
#include "driver/flags/words.h"
#include "driver/sources.h"

#include <string.h>

enum { MOST_OPTIONS_FILES = 64 };

#define RELOCATABLE_MACRO "-D__CUDACC_RDC__"
#define STREAM_MACRO "CUDA_API_PER_THREAD_DEFAULT_STREAM"

// What -x says.
typedef enum { AS_SUFFIX_SAYS, AS_CUDA, AS_CXX, AS_OTHER } Reading;

typedef struct {
    char *name;
    Reading language; // As it stood there.
} Input;

// Where a list of arguments stands, which decides how its values are cut up and which of them count.
typedef enum { IN_CLANG_COMMAND, IN_NVCC_COMMAND, IN_NVCC_OPTIONS_FILE, IN_HOST_FLAGS } Context;

typedef struct {
    CompileCommand *command;
    const char *directory;
    GArray *inputs;     // Of Input: the arguments that are not options.
    GString *host_line; // All that -Xcompiler gives.
    Reading language;
    unsigned options_files;
} Translation;

static bool add_arguments(Translation *translation, const char *const *arguments, Context context,
                          GError **error);

CompileCommand *command_new(void) {
    CompileCommand *command = g_new0(CompileCommand, 1);
    command->flags = g_ptr_array_new_with_free_func(g_free);
    command->host_switches = g_ptr_array_new_with_free_func(g_free);
    command->include_folders = g_ptr_array_new_with_free_func(g_free);
    command->sources = g_ptr_array_new_with_free_func(g_free);
    command->host_sources = g_ptr_array_new_with_free_func(g_free);
    command->architectures = architectures_new();
    return command;
}

void command_free(CompileCommand *command) {
    if (!command) return;
    g_ptr_array_unref(command->flags);
    g_ptr_array_unref(command->host_switches);
    g_ptr_array_unref(command->include_folders);
    g_ptr_array_unref(command->sources);
    g_ptr_array_unref(command->host_sources);
    architectures_free(command->architectures);
    g_free(command->output);
    g_free(command->output_folder);
    g_free(command->cuda_path);
    g_free(command);
}

static bool is_nvccs_own(Context context) {
    return context == IN_NVCC_COMMAND || context == IN_NVCC_OPTIONS_FILE;
}

// nvcc gives the preprocessor the host compiler's flags ahead of its own paths and macros.
static void add_flag(const Translation *translation, Context context, const char *name, const char *value) {
    CompileCommand *command = translation->command;
    const guint place = context == IN_HOST_FLAGS ? command->host_flag_count++ : command->flags->len;
    g_ptr_array_insert(command->flags, (int)place, g_strconcat(name, value, NULL));
}

static void set_path(char **field, const Translation *translation, const char *path) {
    g_free(*field);
    *field = path_absolute(translation->directory, path);
}

static Reading language_named(const char *name) {
    if (g_str_equal(name, "cu") || g_str_equal(name, "cuda")) return AS_CUDA;
    if (g_str_equal(name, "c++")) return AS_CXX;
    return g_str_equal(name, "none") ? AS_SUFFIX_SAYS : AS_OTHER;
}

static bool add_shell_words(Translation *translation, const char *text, Context context, GError **error) {
    g_auto(GStrv) words = NULL;
    // Text that a shell rejects is the compiler's to complain of.
    return !g_shell_parse_argv(text, NULL, &words, NULL) ||
           add_arguments(translation, (const char *const *)words, context, error);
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
    if (!is_nvccs_own(context)) return add_shell_words(translation, flags, context, error);
    g_auto(GStrv) words = split_options_file(flags);
    return add_arguments(translation, (const char *const *)words, IN_NVCC_OPTIONS_FILE, error);
}

// nvcc hands each item to a shell, so one item may hold several flags, or one flag take several items.
static void gather_host_flags(const Translation *translation, const char *value) {
    g_auto(GStrv) items = split_list(value, true);
    for (char **item = items; *item; item++) g_string_append_printf(translation->host_line, " %s", *item);
}

static bool add_preprocessor_flags(Translation *translation, const char *value, GError **error) {
    g_auto(GStrv) words = g_strsplit(value, ",", -1);
    return add_arguments(translation, (const char *const *)words, IN_HOST_FLAGS, error);
}

static bool apply_to_item(Translation *translation, const Flag *flag, const char *item, Context context,
                          GError **error) {
    g_autofree char *path = path_absolute(translation->directory, item);
    switch (flag->action) {
    case FLAG_OPTIONS_FILE: return add_options_file(translation, item, context, error);
    case FLAG_FOLDER:
        add_flag(translation, context, flag->meaning, path);
        g_ptr_array_add(translation->command->include_folders, g_steal_pointer(&path));
        return true;
    case FLAG_HEADER: // Looked for in the compiler's folder first, then along the include path.
        add_flag(translation, context, flag->meaning, g_file_test(path, G_FILE_TEST_EXISTS) ? path : item);
        return true;
    default: add_flag(translation, context, flag->meaning, item); return true;
    }
}

static bool apply_to_list(Translation *translation, const Flag *flag, const char *value, Context context,
                          GError **error) {
    if (!is_nvccs_own(context)) return !*value || apply_to_item(translation, flag, value, context, error);
    g_auto(GStrv) items = split_list(value, flag->action == FLAG_MACRO && context == IN_NVCC_COMMAND);
    for (char **item = items; *item; item++)
        if (!apply_to_item(translation, flag, *item, context, error)) return false;
    return true;
}

static void add_each_word(GPtrArray *list, const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) g_ptr_array_add(list, g_strdup(*word));
}

// What `argument` does to the preprocessor, which is all that it can do as one of the host compiler's flags.
static bool apply_to_preprocessor(Translation *translation, const Flag *flag, const char *argument,
                                  const char *value, Context context, GError **error) {
    GPtrArray *switches = translation->command->host_switches;
    switch (flag->action) {
    case FLAG_FOLDER:
    case FLAG_HEADER:
    case FLAG_MACRO:
    case FLAG_OPTIONS_FILE: return apply_to_list(translation, flag, value, context, error);
    case FLAG_HOST_FLAGS:
        if (is_nvccs_own(context)) gather_host_flags(translation, value);
        break;
    case FLAG_PREPROCESSOR_FLAGS: return add_preprocessor_flags(translation, value, error);
    case FLAG_STANDARD: // The host compiler's comes after nvcc's.
        if (strstr(value, "++"))
            g_ptr_array_add(translation->command->flags, g_strconcat("-std=", value, NULL));
        else if (g_regex_match_simple("^(c|gnu)(89|90|99|11|17|18|23|2x)$", value, G_REGEX_RAW, 0))
            g_ptr_array_add(switches, g_strconcat("-std=", value, NULL));
        break;
    case FLAG_HOST_SWITCH: add_each_word(switches, flag->meaning ? flag->meaning : argument); break;
    case FLAG_OPTIMIZE:
        g_ptr_array_add(switches, g_strdup(*value == '0' ? "-U__OPTIMIZE__" : "-D__OPTIMIZE__"));
        break;
    case FLAG_TEMPLATE_DEPTH:
        if (g_ascii_string_to_unsigned(value, 10, 1, G_MAXINT, NULL, NULL))
            g_ptr_array_add(switches, g_strconcat("-ftemplate-depth=", value, NULL));
        break;
    default: break;
    }
    return true;
}

static void set_relocatable(Translation *translation, bool is_relocatable, Context context) {
    CompileCommand *command = translation->command;
    for (guint i = command->flags->len; i-- > command->host_flag_count;)
        if (g_str_equal(command->flags->pdata[i], RELOCATABLE_MACRO))
            g_ptr_array_remove_index(command->flags, i);
    if (is_relocatable) add_flag(translation, context, RELOCATABLE_MACRO, NULL);
}

static void apply_to_build(Translation *translation, const Flag *flag, const char *value, Context context) {
    CompileCommand *command = translation->command;
    switch (flag->action) {
    case FLAG_FEATURE: add_flag(translation, context, flag->meaning, NULL); break;
    case FLAG_LANGUAGE: translation->language = language_named(value); break;
    case FLAG_ARCH: architectures_set_arch(command->architectures, value); break;
    case FLAG_CODE: architectures_add_code(command->architectures, value); break;
    case FLAG_ARCH_AND_CODE: architectures_add_pair(command->architectures, value); break;
    case FLAG_OFFLOAD_ARCH: architectures_add_each(command->architectures, value); break;
    case FLAG_STREAM: command->asks_per_thread_stream = g_str_equal(value, "per-thread"); break;
    case FLAG_TOOLKIT: set_path(&command->cuda_path, translation, value); break;
    case FLAG_OUTPUT: set_path(&command->output, translation, value); break;
    case FLAG_OUTPUT_FOLDER: set_path(&command->output_folder, translation, value); break;
    case FLAG_PHASE: command->output_suffix = flag->meaning; break;
    case FLAG_DEVICE_OBJECT: command->output_suffix = flag->meaning; G_GNUC_FALLTHROUGH;
    case FLAG_RELOCATABLE: set_relocatable(translation, !g_str_equal(value, "false"), context); break;
    case FLAG_LINK: command->linked_name = flag->meaning; break;
    case FLAG_NO_OUTPUT: command->writes_nothing = true; break;
    case FLAG_NO_COMPILE: command->compiles_nothing = true; break;
    default: break;
    }
}

static bool takes_next_argument(const Flag *flag, const char *next, Context context) {
    if (flag->value == VALUE_FOR_NVCC)
        return is_nvccs_own(context) && next && *next != '-' && !is_cuda_source(next);
    return flag->value != VALUE_NONE;
}

static bool add_arguments(Translation *translation, const char *const *arguments, Context context,
                          GError **error) {
    for (const char *const *at = arguments; *at; at++) {
        const char *argument = *at, *value = NULL;
        if (*argument == '@') {
            if (!add_options_file(translation, argument + 1,
                                  context == IN_HOST_FLAGS ? context : IN_CLANG_COMMAND, error))
                return false;
            continue;
        }
        if (*argument != '-' || !argument[1]) {
            if (context != IN_HOST_FLAGS)
                g_array_append_val(translation->inputs, ((Input){g_strdup(argument), translation->language}));
            continue;
        }
        const Flag *flag = flag_find(argument, &value);
        if (!flag) continue;
        if (!value && takes_next_argument(flag, at[1], context)) {
            if (!at[1])
                return context == IN_HOST_FLAGS ||
                       fail(error, "the compiler flag '%s' needs a value", argument);
            value = *++at;
        }
        if (!apply_to_preprocessor(translation, flag, argument, value ? value : "", context, error))
            return false;
        if (context != IN_HOST_FLAGS) apply_to_build(translation, flag, value ? value : "", context);
    }
    return true;
}

// A word that names no file and no source is the value of some option that the table lacks.
static bool is_compiled_as_cuda(const char *path, Reading language) {
    if (language != AS_CUDA) return language == AS_SUFFIX_SAYS && is_cuda_source(path);
    return is_cuda_source(path) || is_cuda_header(path) || is_host_source(path) ||
           g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// nvcc's last -x holds for every input, and clang's for those that follow it.
static void add_sources(const Translation *translation, Dialect dialect) {
    for (guint i = 0; i < translation->inputs->len; i++) {
        const Input *input = &g_array_index(translation->inputs, Input, i);
        const Reading language = dialect == DIALECT_NVCC ? translation->language : input->language;
        g_autofree char *path = path_absolute(translation->directory, input->name);
        if (g_str_equal(input->name, "-"))
            translation->command->compiles_stdin |= language == AS_CUDA;
        else if (is_compiled_as_cuda(path, language))
            g_ptr_array_add(translation->command->sources, g_steal_pointer(&path));
        else if (is_host_source(path))
            g_ptr_array_add(translation->command->host_sources, g_steal_pointer(&path));
        translation->command->compiles_c_as_cxx |= language == AS_CXX;
    }
}

static void clear_input(void *input) {
    g_free(((Input *)input)->name);
}

bool command_add_flags(CompileCommand *command, const char *const *arguments, Dialect dialect,
                       const char *directory, GError **error) {
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(Input));
    g_array_set_clear_func(inputs, clear_input);
    g_autoptr(GString) host_line = g_string_new(NULL);
    Translation translation = {
        .command = command, .directory = directory, .inputs = inputs, .host_line = host_line};
    const bool is_read = add_arguments(&translation, arguments,
                                       dialect == DIALECT_NVCC ? IN_NVCC_COMMAND : IN_CLANG_COMMAND, error) &&
                         add_shell_words(&translation, host_line->str, IN_HOST_FLAGS, error);
    if (is_read) add_sources(&translation, dialect);
    return is_read;
}

bool command_add_invocation(CompileCommand *command, const char *const *argv, const char *directory,
                            GError **error) {
    argv = skip_launchers(argv);
    if (!*argv) return true;
    command->compiles_c_as_cxx |= is_cxx_compiler(*argv);
    if (!is_nvcc(*argv)) return command_add_flags(command, argv + 1, DIALECT_CLANG, directory, error);

    g_free(command->cuda_path);
    command->cuda_path = toolkit_of_nvcc(*argv, directory);
    g_auto(GStrv) before = split_flags_variable(g_getenv("NVCC_PREPEND_FLAGS"));
    g_auto(GStrv) after = split_flags_variable(g_getenv("NVCC_APPEND_FLAGS"));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)before);
    g_strv_builder_addv(builder, (const char **)argv + 1);
    g_strv_builder_addv(builder, (const char **)after);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return command_add_flags(command, (const char *const *)arguments, DIALECT_NVCC, directory, error);
}

bool command_add_variable(CompileCommand *command, const char *variable, const char *directory,
                          GError **error) {
    g_auto(GStrv) words = split_flags_variable(g_getenv(variable));
    return command_add_flags(command, (const char *const *)words, DIALECT_NVCC, directory, error);
}

void command_set_language(CompileCommand *command, Language language) {
    command->language = language;
    if (language != LANGUAGE_CUDA)
        g_ptr_array_add(command->host_switches, g_strdup(language == LANGUAGE_C ? "-xc" : "-xc++"));
}

bool command_has_per_thread_stream(const CompileCommand *command) {
    bool is_defined = false;
    for (guint i = 0; i < command->flags->len; i++) {
        const char *flag = command->flags->pdata[i];
        if (g_str_equal(flag, "-U" STREAM_MACRO)) is_defined = false;
        if (g_str_equal(flag, "-D" STREAM_MACRO) || g_str_has_prefix(flag, "-D" STREAM_MACRO "="))
            is_defined = true;
    }
    return is_defined || command->asks_per_thread_stream;
}

GStrv command_outputs(const CompileCommand *command, const char *directory) {
    g_autoptr(GStrvBuilder) outputs = g_strv_builder_new();
    const char *folder = command->output_folder ? command->output_folder : directory;
    if (command->writes_nothing) return g_strv_builder_end(outputs);
    if (command->output) {
        g_strv_builder_add(outputs, command->output);
    } else if (!command->output_suffix) {
        g_autofree char *path =
            g_build_filename(folder, command->linked_name ? command->linked_name : "a.out", NULL);
        g_strv_builder_add(outputs, path);
    } else {
        const GPtrArray *cuda = command->sources, *host = command->host_sources;
        for (guint i = 0; i < cuda->len + host->len; i++) {
            g_autofree char *stem =
                g_path_get_basename(i < cuda->len ? cuda->pdata[i] : host->pdata[i - cuda->len]);
            char *suffix = strrchr(stem, '.');
            if (suffix) *suffix = '\0';
            g_autofree char *path = g_strconcat(folder, "/", stem, command->output_suffix, NULL);
            g_strv_builder_add(outputs, path);
        }
    }
    return g_strv_builder_end(outputs);
}
