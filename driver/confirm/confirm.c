// The command: lint, generate each finding's programs, run them in a temporary folder, and report.
#include "driver/confirm/confirm.h"

#include "analyzer/cuda/toolkit.h"
#include "driver/confirm/emit.h"
#include "driver/confirm/process.h"
#include "driver/confirm/report.h"
#include "driver/error.h"
#include "driver/lint.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

enum { USUAL_RUN_SECONDS = 30, MAX_RUN_SECONDS = 3600 };

typedef struct {
    char *emit_folder, *nvcc;
    int run_seconds;
} ConfirmOptions;

static GPtrArray *design_experiments(const Lint *lint) {
    const GPtrArray *findings = lint_findings(lint);
    GPtrArray *experiments = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
    for (unsigned i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->rule == RULE_unused_suppression) continue; // It is about a comment.
        g_ptr_array_add(experiments, experiment_new(lint, finding, i + 1));
    }
    return experiments;
}

// `--cuda-path none` is about the headers for the lint, so it doesn't hide nvcc.
static char *find_nvcc(const char *named, const char *cuda_path) {
    g_autoptr(Toolkit) toolkit =
        named ? NULL : toolkit_find(g_strcmp0(cuda_path, "none") ? cuda_path : NULL, NULL);
    if (toolkit) named = toolkit->nvcc;
    g_autofree char *found = g_find_program_in_path(named ? named : "nvcc");
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                        struct FTW *position G_GNUC_UNUSED) {
    return remove(path);
}

static bool confirm_findings(Lint *lint, const GPtrArray *experiments, const Options *options,
                             const ConfirmOptions *own, GError **error) {
    if (experiments->len == 0) return true;
    g_autofree char *folder = g_dir_make_tmp("cudalint-confirm-XXXXXX", error);
    if (!folder) return false;
    if (!options->quiet && isatty(STDERR_FILENO))
        g_printerr("cudalint: building and running programs for %u finding%s\n", experiments->len,
                   experiments->len == 1 ? "" : "s");

    sigset_t signals = process_defer_interrupts();
    g_autofree char *nvcc = find_nvcc(own->nvcc, options->cuda_path);
    g_autoptr(Testbed) testbed = testbed_examine(nvcc, folder, own->run_seconds);
    Bench bench = {testbed, folder, own->run_seconds,
                   options->jobs > 0 ? options->jobs : (int)g_get_num_processors()};
    bool ran = experiments_run(experiments, &bench, error);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    sigprocmask(SIG_SETMASK, &signals, NULL);

    for (unsigned i = 0; ran && i < experiments->len; i++) {
        const Experiment *experiment = experiments->pdata[i];
        g_autofree char *text = confirmation_text(experiment, testbed);
        lint_attach_confirmation(lint, experiment->finding, confirmation_json(experiment, testbed), text);
    }
    return ran;
}

static ExitStatus lint_and_confirm(const Options *options, const ConfirmOptions *own, GError **error) {
    if (own->run_seconds < 1 || own->run_seconds > MAX_RUN_SECONDS) {
        fail(error, "--run-timeout takes 1 to %d seconds", MAX_RUN_SECONDS);
        return EXIT_TROUBLE;
    }
    g_autoptr(Lint) lint = lint_run(options, error);
    if (!lint) return EXIT_TROUBLE;

    g_autoptr(GPtrArray) experiments = design_experiments(lint);
    bool done =
        (!own->emit_folder || emit_experiments(experiments, own->emit_folder, own->run_seconds, error)) &&
        confirm_findings(lint, experiments, options, own, error);
    ExitStatus status = lint_finish(lint);
    return done ? status : EXIT_TROUBLE;
}

int confirm_command(char **argv, GError **error) {
    ConfirmOptions own = {.run_seconds = USUAL_RUN_SECONDS};
    const GOptionEntry entries[] = {
        {"emit", 0, 0, G_OPTION_ARG_FILENAME, (void *)&own.emit_folder,
         "Also write the generated programs and a Makefile to DIR", "DIR"},
        {"nvcc", 0, 0, G_OPTION_ARG_FILENAME, (void *)&own.nvcc,
         "The nvcc to build them with (default: the toolkit's)", "PATH"},
        {"run-timeout", 0, 0, G_OPTION_ARG_INT, &own.run_seconds, "The time limit of each run (default: 30)",
         "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(Options) options = options_parse(argv, entries, error);
    ExitStatus status = options ? lint_and_confirm(options, &own, error) : EXIT_TROUBLE;
    g_free(own.emit_folder);
    g_free(own.nvcc);
    return (int)status;
}
