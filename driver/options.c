#include "driver/options.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/command.h"
#include "driver/flags/typography.h"

#include <sched.h>
#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 60, DEFAULT_MEMORY_LIMIT_MB = 2048 };

static const char summary[] = "Finds bugs in CUDA code that compiles cleanly.\n"
                              "\n"
                              "Other commands:\n"
                              "  cudalint confirm [OPTION...] FILE...   Reproduce findings on a GPU\n"
                              "  cudalint [OPTION...] nvcc ARG...       Compile, and lint alongside\n"
                              "  cudalint server [OPTION...]            Serve an editor over LSP\n"
                              "  cudalint rules                         List the rules\n"
                              "  cudalint explain RULE                  Print a rule's page\n"
                              "  cudalint clean                         Empty the cache";

static const char epilogue[] =
    "Exit status: 0 with no error or warning, 1 with some or if --require is not met, 2 for a\n"
    "wrong call, or a file that could not be linted or that lost a kernel or a launch to parse errors.";

// Values that are checked once the whole line is read.
typedef struct {
    char *format, *color, *fail_on, *require, *why;
} Choices;

static bool choose(const char *text, const char *kind, const char *const *names, int *choice,
                   GError **error) {
    if (!text) return true;
    for (*choice = 0; names[*choice]; ++*choice)
        if (g_str_equal(text, names[*choice])) return true;
    return fail_unknown(error, kind, text, names);
}

bool fail_on_parse(const char *text, const char *origin, FailOn *fail_on, GError **error) {
    static const char *const names[] = {"never", "error", "warning", NULL};
    g_autofree char *kind = g_strdup_printf("%s level", origin);
    int choice = 0;
    if (!choose(text, kind, names, &choice, error)) return false;
    if (text) *fail_on = FAIL_ON_NEVER + choice;
    return true;
}

bool requirement_parse(const char *text, const char *origin, Requirement *requirement, GError **error) {
    static const char *const names[] = {"none", "checked", "proved", NULL};
    g_autofree char *kind = g_strdup_printf("%s level", origin);
    int choice = 0;
    if (!choose(text, kind, names, &choice, error)) return false;
    if (text) *requirement = REQUIRE_NONE + choice;
    return true;
}

static bool read_why(Options *options, const char *text, GError **error) {
    if (!text) return true;
    const char *colon = strrchr(text, ':');
    guint64 line = 0;
    if (!colon || colon == text || !g_ascii_string_to_unsigned(colon + 1, 10, 1, INT32_MAX, &line, NULL))
        return fail(error, "--why takes FILE:LINE, as in 'scan.cu:40', not '%s'", text);
    options->why_file = g_strndup(text, (size_t)(colon - text));
    options->why_line = (uint32_t)line;
    if (!options->paths[0] && !options->database && !options->stdin_filename) {
        g_strfreev(options->paths);
        options->paths = g_strdupv((char *[]){options->why_file, NULL});
    }
    return true;
}

// A slip in the environment must not stop a build.
static bool read_environment(Options *options, GError **error) {
    const char *variable = g_getenv("CUDALINT_FAIL_ON");
    g_autoptr(GError) problem = NULL;
    if (!variable || !*variable ||
        fail_on_parse(variable, "CUDALINT_FAIL_ON", &options->fail_on, options->compiler ? &problem : error))
        return true;
    if (problem) tell("warning", "%s", problem->message);
    return options->compiler != NULL;
}

static bool apply_choices(Options *options, const Choices *choices, GError **error) {
    static const char *const formats[] = {"text", "concise", "json", "sarif", "github", NULL};
    static const char *const colors[] = {"auto", "always", "never", NULL};
    int format = FORMAT_TEXT, color = COLOR_AUTO;
    bool valid = choose(choices->format, "format", formats, &format, error) &&
                 choose(choices->color, "--color choice", colors, &color, error) &&
                 read_environment(options, error) &&
                 fail_on_parse(choices->fail_on, "--fail-on", &options->fail_on, error) &&
                 requirement_parse(choices->require, "--require", &options->requirement, error) &&
                 read_why(options, choices->why, error);
    options->format = format;
    options->color = color;
    return valid;
}

// Every value is declared a file name, which GLib leaves as bytes whatever the locale.
static GArray *describe_options(Options *options, Choices *choices) {
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg number = G_OPTION_ARG_INT, none = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"database", 'p', 0, text, &options->database, "Take flags from DIR/compile_commands.json", "DIR"},
        {"config", 0, 0, text, &options->settings_file, "Use these settings, not the nearest .cudalint.yaml",
         "FILE"},
        {"cuda-path", 0, 0, text, &options->cuda_path,
         "The CUDA toolkit, or 'none' for built-in declarations", "DIR"},
        {"stdin-filename", 0, 0, text, &options->stdin_filename, "Lint standard input as this file", "FILE"},
        {"exclude", 0, 0, list, &options->exclude, "Leave out the paths that match", "GLOB"},
        {"select", 0, 0, list, &options->select, "Report only these rules", "GLOB,..."},
        {"extend-select", 0, 0, list, &options->extend_select, "Report these rules too", "GLOB,..."},
        {"ignore", 0, 0, list, &options->ignore, "Don't report these rules", "GLOB,..."},
        {"baseline", 0, 0, text, &options->baseline, "Report only findings that FILE doesn't list", "FILE"},
        {"write-baseline", 0, 0, none, &options->write_baseline, "Record the findings in the baseline", NULL},
        {"report-unused-suppressions", 0, 0, none, &options->report_unused_suppressions,
         "Warn of ignore comments that silence nothing", NULL},
        {"fail-on", 0, 0, text, &choices->fail_on, "What fails the run: warning, error or never", "LEVEL"},
        {"require", 0, 0, text, &choices->require, "Fail the run unless all is 'checked', or 'proved' too",
         "LEVEL"},
        {"allow-partial", 0, 0, none, &options->allow_partial,
         "Accept a file that lost a kernel or a launch to parse errors", NULL},
        {"thorough", 0, 0, none, &options->thorough, "Analyse for longer, to leave fewer gaps", NULL},
        {"coverage", 0, 0, none, &options->coverage, "List the kernels, and the gaps in their analysis",
         NULL},
        {"why", 0, 0, text, &choices->why, "Say what ran at a line, and what was silenced", "FILE:LINE"},
        {"fix", 0, 0, none, &options->fix, "Apply the fixes that are certain", NULL},
        {"diff", 0, 0, none, &options->diff, "Print those fixes as a patch", NULL},
        {"format", 0, 0, text, &choices->format, "text, concise, json, sarif or github", "FORMAT"},
        {"color", 0, 0, text, &choices->color, "auto, always or never", "WHEN"},
        {"quiet", 'q', 0, none, &options->quiet, "Print no progress or summary", NULL},
        {"stats", 0, 0, none, &options->stats, "Show where the time went and what was skipped", NULL},
        {"jobs", 'j', 0, number, &options->jobs, "Files to lint at once (default: all cores)", "N"},
        {"timeout", 0, 0, number, &options->timeout_seconds, "Time limit for one file (default: 60)",
         "SECONDS"},
        {"memory-limit", 0, 0, number, &options->memory_limit_mb, "Memory limit for one file (default: 2048)",
         "MB"},
        {"no-cache", 0, 0, none, &options->no_cache, "Neither read nor write the cache", NULL},
        {"version", 0, 0, none, &options->version, "Print the version", NULL},
    };
    GArray *described = g_array_new(true, true, sizeof(GOptionEntry));
    return g_array_append_vals(described, entries, G_N_ELEMENTS(entries));
}

static bool takes_next_argument(const GArray *entries, const char *argument) {
    for (guint i = 0; i < entries->len; i++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, i);
        bool is_long = g_str_has_prefix(argument, "--") && g_str_equal(argument + 2, entry->long_name);
        bool is_short = strlen(argument) == 2 && argument[0] == '-' && argument[1] == entry->short_name;
        if (is_long || is_short) return entry->arg != G_OPTION_ARG_NONE;
    }
    return false;
}

static bool is_short_with_value(const GArray *entries, const char *argument) {
    g_autofree char *name = g_strndup(argument, 2);
    return strlen(argument) > 2 && takes_next_argument(entries, name);
}

static bool is_compiler_flag(const char *argument) {
    static const char *const prefixes[] = {"-I", "-D", "-U", "-std", "-arch", "-isystem", "-gencode", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (g_str_has_prefix(argument, *prefix)) return true;
    return false;
}

static bool is_own_long_option(const GArray *entries, const char *argument) {
    if (!g_str_has_prefix(argument, "--")) return false;
    g_autofree char *name = g_strndup(argument + 2, strcspn(argument + 2, "="));
    for (guint i = 0; i < entries->len; i++)
        if (g_str_equal(name, g_array_index(entries, GOptionEntry, i).long_name)) return true;
    return false;
}

// A folder may be called as a compiler is. It is one to lint unless a compiler's command line can follow.
static bool opens_compiler_command(char **argv, const GArray *entries) {
    if (!is_compiler_or_launcher(*argv)) return false;
    if (!g_file_test(*argv, G_FILE_TEST_IS_DIR)) return true;
    g_autofree char *program = strchr(*argv, '/') ? NULL : g_find_program_in_path(*argv);
    return program && argv[1] && !g_str_equal(argv[1], "--") && !is_own_long_option(entries, argv[1]);
}

// Returns cudalint's own arguments. What follows `--`, or opens with a compiler, goes into `options`.
static GStrv take_own_arguments(Options *options, char **argv, const GArray *entries, GError **error) {
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    g_strv_builder_add(own, *argv++);
    bool path_seen = false;
    for (; *argv; argv++) {
        if (g_str_equal(*argv, "--")) {
            options->flags = g_strdupv(argv + 1);
            break;
        }
        if (**argv != '-' && !path_seen && opens_compiler_command(argv, entries)) {
            options->compiler = g_strdupv(argv);
            break;
        }
        if (is_compiler_flag(*argv)) {
            fail(error, "compiler flags go after '--', as in: cudalint FILE -- %s", *argv);
            return NULL;
        }
        path_seen |= **argv != '-';
        if (is_short_with_value(entries, *argv)) { // GLib doesn't read -j4.
            g_autofree char *name = g_strndup(*argv, 2);
            g_strv_builder_add_many(own, name, *argv + 2 + ((*argv)[2] == '='), NULL);
            continue;
        }
        if (takes_next_argument(entries, *argv) && argv[1]) g_strv_builder_add(own, *argv++);
        g_strv_builder_add(own, *argv);
    }
    return g_strv_builder_end(own);
}

static bool check_standard_input(Options *options, GError **error) {
    bool has_dash = g_strv_contains((const char *const *)options->paths, "-");
    if (has_dash && !options->stdin_filename) options->stdin_filename = g_strdup("stdin.cu");
    if (!options->stdin_filename) return true;
    if (g_strv_length(options->paths) > (has_dash ? 1 : 0))
        return fail(error, "standard input can't be linted together with files");
    if (options->fix) return fail(error, "--fix can't rewrite standard input; use --diff");
    return true;
}

static bool check_limits(const Options *options, GError **error) {
    if (options->jobs < 1) return fail(error, "--jobs must be at least 1");
    if (options->timeout_seconds < 1) return fail(error, "--timeout must be at least 1");
    return options->memory_limit_mb >= 1 || fail(error, "--memory-limit must be at least 1");
}

static bool check_combination(Options *options, GError **error) {
    if (options->fix + options->diff + options->write_baseline > 1)
        return fail(error, "choose one of --fix, --diff and --write-baseline");
    if (options->diff && options->format != FORMAT_TEXT)
        return fail(error, "--diff prints a patch, so it takes no --format");
    if (options->compiler &&
        (options->fix || options->diff || options->write_baseline || options->stdin_filename))
        return fail(error, "--fix, --diff, --write-baseline and --stdin-filename don't go with a compiler");
    if (options->compiler && (options->why_file || options->requirement >= REQUIRE_CHECKED))
        return fail(error, "--why and --require don't go with a compiler");
    if (!options->version && !options->compiler && !options->paths[0] && !options->database &&
        !options->stdin_filename)
        return fail(error, "name a file or folder to lint, as in 'cudalint .'; see 'cudalint --help'");
    return check_standard_input(options, error);
}

static void keep_server_options(GArray *entries) {
    static const char *const names[] = {"database",
                                        "config",
                                        "cuda-path",
                                        "exclude",
                                        "select",
                                        "extend-select",
                                        "ignore",
                                        "baseline",
                                        "report-unused-suppressions",
                                        "allow-partial",
                                        "thorough",
                                        "jobs",
                                        "timeout",
                                        "memory-limit",
                                        "no-cache",
                                        NULL};
    for (guint i = entries->len; i-- > 0;)
        if (!g_strv_contains(names, g_array_index(entries, GOptionEntry, i).long_name))
            g_array_remove_index(entries, i);
}

// How a command presents itself in --help.
typedef struct {
    const char *name, *operands, *summary, *epilogue;
    const GOptionEntry *extra;
    bool is_server;
} Usage;

static bool parse_into(Options *options, Choices *choices, char **argv, const Usage *usage, GError **error) {
    g_autoptr(GArray) entries = describe_options(options, choices);
    if (usage->is_server) keep_server_options(entries);
    for (const GOptionEntry *extra = usage->extra; extra && extra->long_name; extra++)
        g_array_append_vals(entries, extra, 1);
    g_auto(GStrv) own = take_own_arguments(options, argv, entries, error);
    if (!own) return false;

    g_set_prgname(usage->name);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, usage->epilogue);
    g_option_context_add_main_entries(context, &g_array_index(entries, GOptionEntry, 0), NULL);
    if (!g_option_context_parse_strv(context, &own, error)) return false;
    options->paths = g_strdupv(own + 1);
    if (!options->flags) options->flags = g_new0(char *, 1);
    for (char **flag = options->flags; *flag; flag++)
        if (typographic_slip_in(*flag))
            tell("warning", "'%s' is not read as a flag: %s", *flag, typographic_slip_in(*flag));
    return apply_choices(options, choices, error) && check_limits(options, error);
}

// g_get_num_processors would also count the cores that taskset or a batch system withholds.
static int usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : (int)g_get_num_processors();
}

static Options *parse(char **argv, const Usage *usage, GError **error) {
    g_autoptr(Options) options = g_new(Options, 1);
    *options = (Options){
        .jobs = usable_cores(),
        .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
        .memory_limit_mb = DEFAULT_MEMORY_LIMIT_MB,
    };
    Choices choices = {0};
    bool parsed = parse_into(options, &choices, argv, usage, error);
    g_free(choices.format);
    g_free(choices.color);
    g_free(choices.fail_on);
    g_free(choices.require);
    g_free(choices.why);
    return parsed ? g_steal_pointer(&options) : NULL;
}

Options *options_parse(char **argv, const GOptionEntry *extra, GError **error) {
    const Usage usage = {extra ? "cudalint confirm" : "cudalint",
                         "FILE|DIR... [-- COMPILER_FLAG...]",
                         summary,
                         epilogue,
                         extra,
                         false};
    g_autoptr(Options) options = parse(argv, &usage, error);
    return options && check_combination(options, error) ? g_steal_pointer(&options) : NULL;
}

Options *options_parse_for_server(char **argv, GError **error) {
    gboolean stdio = false;
    const GOptionEntry extra[] = {
        {"stdio", 0, 0, G_OPTION_ARG_NONE, &stdio, "Changes nothing; some editors pass it", NULL}, {0}};
    const Usage usage = {"cudalint server",
                         "[-- COMPILER_FLAG...]",
                         "Speaks the Language Server Protocol on standard input and output.",
                         NULL,
                         extra,
                         true};
    g_autoptr(Options) options = parse(argv, &usage, error);
    if (!options || (!options->paths[0] && !options->compiler)) return g_steal_pointer(&options);
    fail(error, "the server takes its files from an editor; to lint a folder named server, write ./server");
    return NULL;
}

void options_free(Options *options) {
    if (!options) return;
    const GStrv lists[] = {options->paths,         options->flags,  options->compiler, options->select,
                           options->extend_select, options->ignore, options->exclude};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_strfreev(lists[i]);
    g_free(options->database);
    g_free(options->settings_file);
    g_free(options->cuda_path);
    g_free(options->stdin_filename);
    g_free(options->baseline);
    g_free(options->why_file);
    g_free(options);
}
