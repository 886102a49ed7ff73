// Starts a process in a group of its own, collects its output, and kills the group when it is done.
#include "driver/confirm/process.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100, MAX_OUTPUT_BYTES = 1 << 20, CANNOT_START = 127, KILLED_BY_SIGNAL = 128 };

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

sigset_t process_defer_interrupts(void) {
    sigset_t deferred;
    sigset_t before;
    sigemptyset(&deferred);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&deferred, interrupts[i]);
    }
    sigprocmask(SIG_BLOCK, &deferred, &before);
    return before;
}

static bool is_interrupted(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        if (sigismember(&pending, interrupts[i])) return true;
    return false;
}

static void set_up_child(void *data G_GNUC_UNUSED) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

// False at the end of the output.
static bool read_some(int pipe, GString *output) {
    struct pollfd waiting = {.fd = pipe, .events = POLLIN};
    if (poll(&waiting, 1, POLL_MILLISECONDS) <= 0) return true;
    char chunk[1 << 16];
    ssize_t length = read(pipe, chunk, sizeof chunk);
    if (length > 0 && output->len < MAX_OUTPUT_BYTES) g_string_append_len(output, chunk, length);
    return length > 0;
}

// Doesn't reap the process, so that its group's id can't be reused before the kill.
static bool has_exited(GPid pid) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

ProcessResult process_run(const char *const *argv, const char *folder, int seconds,
                          bool (*enough)(const char *output, const void *data), const void *data) {
    if (is_interrupted()) return (ProcessResult){g_strdup("interrupted"), CANNOT_START, false};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, true);
    g_autoptr(GError) error = NULL;
    GPid pid = 0;
    int pipe = -1;
    if (!g_spawn_async_with_pipes(folder, (char **)argv, environment, G_SPAWN_DO_NOT_REAP_CHILD, set_up_child,
                                  NULL, &pid, NULL, &pipe, NULL, &error))
        return (ProcessResult){g_utf8_make_valid(error->message, -1), CANNOT_START, false};

    ProcessResult result = {0};
    g_autoptr(GString) output = g_string_new(NULL);
    int64_t deadline = g_get_monotonic_time() + ((int64_t)seconds * G_USEC_PER_SEC);
    while (!result.timed_out && !is_interrupted() && !(enough && enough(output->str, data))) {
        if (!read_some(pipe, output)) {
            if (has_exited(pid)) break;
            g_usleep(1000);
        }
        result.timed_out = g_get_monotonic_time() > deadline;
    }
    kill(-pid, SIGKILL);
    int status = 0;
    waitpid(pid, &status, 0);
    close(pipe);
    result.status = WIFSIGNALED(status) ? KILLED_BY_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
    result.output = g_utf8_make_valid(output->str, (gssize)output->len);
    return result;
}

void process_result_clear(ProcessResult *result) {
    g_free(result->output);
}
