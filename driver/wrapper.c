#include "driver/wrapper.h"

#include "analyzer/disk/snapshot.h"
#include "driver/error.h"
#include "driver/files.h"
#include "driver/lint.h"
#include "driver/plan/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The first two are the shell's. The linter's is one that no crash or sanitizer gives.
enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127, LINTER_FAILS_BUILD = 42 };

// What the linter is told when the compiler has finished.
typedef enum { COMPILE_FAILED, COMPILE_SUCCEEDED } CompileOutcome;

static int become_compiler(GStrv argv) {
    execvp(argv[0], argv);
    int cause = errno;
    tell("error", "cannot run %s: %s", argv[0], g_strerror(cause));
    return cause == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
}

// As fork, but the child dies with the wrapper, as it would if it were the wrapper's own process.
static pid_t fork_tied(void) {
    pid_t parent = getpid(), child = fork();
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) _exit(EXIT_FAILURE);
    return child;
}

static int run_linter(const Options *options, int outcome_pipe) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Lint) lint = lint_run(options, &error);
    CompileOutcome outcome = COMPILE_FAILED;
    if (read(outcome_pipe, &outcome, sizeof outcome) != sizeof outcome) return EXIT_SUCCESS;
    if (!lint) {
        tell("warning", "nothing was linted: %s", error->message);
        return EXIT_SUCCESS;
    }
    // The compiler has said why a broken file doesn't parse, but a finding may still explain its error.
    if (outcome == COMPILE_SUCCEEDED)
        lint_finish(lint);
    else
        lint_print_findings(lint);
    return lint_has_failing_findings(lint) ? LINTER_FAILS_BUILD : EXIT_SUCCESS;
}

// Returns the compiler's wait status. Signals sent to the wrapper meanwhile are passed on.
static int run_compiler(GStrv argv) {
    static const int passed_on[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t awaited, before;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    for (size_t i = 0; i < G_N_ELEMENTS(passed_on); i++) sigaddset(&awaited, passed_on[i]);
    sigprocmask(SIG_BLOCK, &awaited, &before);

    pid_t compiler = fork_tied();
    if (compiler <= 0) { // With no process to spare, the compiler takes this one.
        sigprocmask(SIG_SETMASK, &before, NULL);
        _exit(become_compiler(argv));
    }
    int status = 0;
    while (waitpid(compiler, &status, WNOHANG) == 0) {
        siginfo_t received;
        // One from the terminal has reached the compiler already.
        if (sigwaitinfo(&awaited, &received) > 0 && received.si_signo != SIGCHLD &&
            received.si_code != SI_KERNEL)
            kill(compiler, received.si_signo);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}

static int die_of(int signal_number) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    return 128 + signal_number;
}

// Of guint64, one for each of `outputs`.
static GArray *stamp_outputs(GStrv outputs) {
    GArray *stamps = g_array_new(false, false, sizeof(guint64));
    for (char **output = outputs; *output; output++) {
        const guint64 stamp = file_stamp(*output);
        g_array_append_val(stamps, stamp);
    }
    return stamps;
}

// Without this the next `make` would find the object up to date, and pass. Only what the compiler has written
// goes: behind a link that is the file, not the link, and behind /dev/stdout it is the caller's.
static void remove_outputs(GStrv outputs, const GArray *stamps_before) {
    for (guint i = 0; outputs[i]; i++) {
        const char *output = outputs[i];
        const bool is_stream = g_regex_match_simple("^/(dev/(std|fd/)|proc/)", output, G_REGEX_RAW, 0);
        const bool is_written = file_stamp(output) != g_array_index(stamps_before, guint64, i);
        if (is_written && !is_stream && g_file_test(output, G_FILE_TEST_IS_REGULAR))
            unlink(path_identity(output));
    }
}

static bool linter_fails_build(pid_t linter, int outcome_pipe, CompileOutcome outcome) {
    signal(SIGPIPE, SIG_IGN);
    if (write(outcome_pipe, &outcome, sizeof outcome) != sizeof outcome) kill(linter, SIGKILL);
    int status = 0;
    while (waitpid(linter, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFSIGNALED(status))
        tell("warning", "the lint was cut short (%s); the build goes on", g_strsignal(WTERMSIG(status)));
    return WIFEXITED(status) && WEXITSTATUS(status) == LINTER_FAILS_BUILD;
}

static bool compiles_cuda_code(const CompileCommand *command) {
    bool uses_cuda = command->sources->len > 0;
    Survey *survey = survey_new();
    for (guint i = 0; i < command->host_sources->len && !uses_cuda; i++)
        uses_cuda = survey_file(survey, command->host_sources->pdata[i], command).uses_cuda;
    survey_free(survey);
    return uses_cuda;
}

int wrapper_run(const Options *options) {
    g_autoptr(CompileCommand) command = command_new();
    g_autoptr(GError) error = NULL;
    if (!command_add_invocation(command, (const char *const *)options->compiler, path_identity("."), &error))
        tell("warning", "nothing was linted: %s", error->message);
    if (command->compiles_stdin && !command->compiles_nothing)
        tell("warning", "standard input is not linted, since the compiler reads it");
    if (error || command->compiles_nothing || !compiles_cuda_code(command))
        return become_compiler(options->compiler);

    g_auto(GStrv) outputs = command_outputs(command, path_identity("."));
    g_autoptr(GArray) stamps = stamp_outputs(outputs);
    signal(SIGCHLD, SIG_DFL);
    int outcome_pipe[2];
    pid_t linter = pipe2(outcome_pipe, O_CLOEXEC) == 0 ? fork_tied() : -1;
    if (linter < 0) {
        tell("warning", "nothing was linted: %s", g_strerror(errno));
        return become_compiler(options->compiler);
    }
    close(outcome_pipe[linter == 0 ? 1 : 0]);
    if (linter == 0) return run_linter(options, outcome_pipe[0]);

    int status = run_compiler(options->compiler);
    if (WIFSIGNALED(status)) return die_of(WTERMSIG(status));
    bool compiled = WEXITSTATUS(status) == 0;
    if (!linter_fails_build(linter, outcome_pipe[1], compiled ? COMPILE_SUCCEEDED : COMPILE_FAILED) ||
        !compiled)
        return WEXITSTATUS(status);
    remove_outputs(outputs, stamps);
    tell("error", "failing the build for these findings, as fail-on asks");
    return EXIT_FINDINGS;
}
