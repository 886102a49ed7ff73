// The cudalint executable: picks a command and runs it. It never loads libclang; its workers do.
#include "driver/cache/folder.h"
#include "driver/confirm/confirm.h"
#include "driver/error.h"
#include "driver/lint.h"
#include "driver/plan/settings.h"
#include "driver/report/terminal.h"
#include "driver/server/server.h"
#include "driver/wrapper.h"
#include "rules/rule.h"

#include <locale.h>
#include <string.h>
#include <unistd.h>

// `argv[0]` is the command's name. A command that sets `error` is reported as a wrong call.
typedef int Command(char **argv, GError **error);

static int print(const char *text) {
    g_autoptr(GString) out = g_string_new(text);
    return terminal_write(STDOUT_FILENO, out) ? EXIT_CLEAN : EXIT_TROUBLE;
}

static int command_lint(char **argv, GError **error) {
    g_autoptr(Options) options = options_parse(argv, NULL, error);
    if (!options) return EXIT_TROUBLE;
    if (options->version) return print("cudalint " CUDALINT_VERSION "\n");
    if (options->compiler) return wrapper_run(options);
    g_autoptr(Lint) lint = lint_run(options, error);
    return lint ? (int)lint_finish(lint) : EXIT_TROUBLE;
}

static int command_rules(G_GNUC_UNUSED char **argv, G_GNUC_UNUSED GError **error) {
    int width = 0;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) width = MAX(width, (int)strlen(rule_name(rule)));
    g_autoptr(GString) out = g_string_new(NULL);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        g_autofree char *summary = rule_summary(rule);
        const char *level = rule_is_on_by_default(rule) ? severity_name(rule_usual_severity(rule)) : "off";
        g_string_append_printf(out, "%-*s  %-7s  %s\n", width, rule_name(rule), level, summary);
    }
    return print(out->str);
}

static int command_explain(char **argv, GError **error) {
    if (g_str_equal(argv[1], rule_name(RULE_unused_suppression)))
        return print(rule_page(RULE_unused_suppression));
    bool matched[RULE_COUNT];
    if (!rules_matching(argv[1], matched, error)) return EXIT_TROUBLE;
    g_autoptr(GString) out = g_string_new(NULL);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (matched[rule]) g_string_append_printf(out, "%s%s", out->len > 0 ? "\n" : "", rule_page(rule));
    return print(out->str);
}

static int command_clean(G_GNUC_UNUSED char **argv, GError **error) {
    g_autoptr(CacheFolder) cache = cache_folder_new(error);
    guint64 freed_bytes = 0;
    if (!cache || !cache_folder_clean(cache, &freed_bytes, error)) return EXIT_TROUBLE;
    g_autofree char *size = g_format_size(freed_bytes);
    g_autofree char *line = g_strdup_printf("Removed %s from %s\n", size, cache->root);
    return print(line);
}

static int run(char **argv, GError **error) {
    static const struct {
        const char *name;
        Command *run;
        guint words;       // Counting its name.
        const char *usage; // NULL for a command that reads options of its own.
    } commands[] = {
        {"confirm", confirm_command, 0, NULL},
        {"server", server_command, 0, NULL},
        {"rules", command_rules, 1, "usage: cudalint rules"},
        {"explain", command_explain, 2, "usage: cudalint explain RULE"},
        {"clean", command_clean, 1, "usage: cudalint clean"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_strcmp0(argv[1], commands[i].name) != 0) continue;
        bool wants_help = g_strcmp0(argv[2], "--help") == 0 || g_strcmp0(argv[2], "-h") == 0;
        if (!commands[i].usage || (g_strv_length(argv + 1) == commands[i].words && !wants_help))
            return commands[i].run(argv + 1, error);
        g_autofree char *line = g_strconcat(commands[i].usage, "\n", NULL);
        if (wants_help) return print(line);
        fail(error, "%s", commands[i].usage);
        return EXIT_TROUBLE;
    }
    return command_lint(argv, error);
}

int main(int argc, char **argv) {
    if (argc < 1) return EXIT_TROUBLE;
    setlocale(LC_CTYPE, "C.UTF-8"); // GLib writes its help in this character set.
    g_autoptr(GError) error = NULL;
    int status = run(argv, &error);
    if (error) tell("error", "%s", error->message);
    return status;
}
