#include "driver/run/worker.h"

#include "driver/cache/modules.h"
#include "driver/error.h"
#include "driver/run/expansion.h"
#include "driver/run/process.h"
#include "driver/unsaved.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_PIPE, ERROR_PIPE };
enum { MOST_QUOTED_BYTES = 200, MEMORY_CHECK_MICROSECONDS = 20000, STACK_KILOBYTES = 1 << 20 };

// Precompiling PyTorch's headers, or waiting for another worker to, can take longer than a file's whole
// limit. If that were cut short, no run would ever fill the cache.
enum { TORCH_HEADER_SECONDS = 300 };

struct Worker {
    Job *job;
    GPid pid;
    int replies; // From the resident that it is a fork of; -1 if it is this process's child.
    bool has_ended;
    gint64 started_at, checked_at; // On the monotonic clock.
    gint64 time_used, time_for_headers;
    ExpansionWatch expansion;
    int pipes[WORKER_PIPES]; // -1 once closed.
    GString *received[WORKER_PIPES];
};

char *worker_find_program(GError **error) {
    static const char *const places[] = {"../cudalint-worker", "../../libexec/cudalint/cudalint-worker"};
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self) return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_canonicalize_filename(places[i], self);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) return g_steal_pointer(&path);
    }
    fail(error, "cudalint-worker is neither beside %s nor in ../libexec/cudalint/; reinstall cudalint", self);
    return NULL;
}

static void add_number(GStrvBuilder *arguments, const char *option, unsigned number) {
    g_autofree char *text = g_strdup_printf("%u", number);
    g_strv_builder_add_many(arguments, option, text, NULL);
}

static bool sends_overlay(const Job *job) {
    return !job->members && (job->from_stdin || job->overlay);
}

GStrv worker_arguments(const Job *job) {
    const CompileCommand *command = job->command;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, "--cuda-path", job->toolkit, NULL);
    const unsigned arch = architectures_parsed(command->architectures);
    if (arch) add_number(arguments, "--arch", arch);
    g_autoptr(GArray) targets = architectures_targets(command->architectures);
    for (guint i = 0; i < targets->len; i++)
        add_number(arguments, "--target", g_array_index(targets, unsigned, i));
    const unsigned ptx = architectures_oldest_ptx(command->architectures);
    if (ptx) add_number(arguments, "--ptx", ptx);
    if (job->members) g_strv_builder_add(arguments, "--link");
    if (!job->members && command_has_per_thread_stream(command))
        g_strv_builder_add(arguments, "--per-thread-stream");
    if (command->header_tree) g_strv_builder_add_many(arguments, "--header-tree", command->header_tree, NULL);
    if (sends_overlay(job)) g_strv_builder_add(arguments, "--overlay");
    if (job->is_thorough) g_strv_builder_add(arguments, "--thorough");
    if (settings_want_advice(job->settings)) g_strv_builder_add(arguments, "--advice");
    for (guint i = 0; job->own_headers && i < job->own_headers->len; i++)
        g_strv_builder_add_many(arguments, "--own-header", job->own_headers->pdata[i], NULL);
    if (job->why_file) {
        g_strv_builder_add_many(arguments, "--why-file", job->why_file, NULL);
        add_number(arguments, "--why-line", job->why_line);
    }
    g_strv_builder_add_many(arguments, job->path, "--", NULL);
    architectures_define_macros(command->architectures, arguments);
    for (guint i = 0; i < command->host_switches->len; i++)
        g_strv_builder_add(arguments, command->host_switches->pdata[i]);
    for (guint i = 0; i < command->flags->len; i++) g_strv_builder_add(arguments, command->flags->pdata[i]);
    return g_strv_builder_end(arguments);
}

static void add_overlaid_file(void *path, void *text, void *files) {
    const SourceText *source = text;
    g_variant_builder_add(files, "(^ay@ay)", path,
                          g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, source->bytes, source->length, 1));
}

static GVariant *overlay_of(const Job *job) {
    g_auto(GVariantBuilder) files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(OVERLAY_TYPE));
    // Of two texts for one path the worker takes the later.
    unsaved_foreach(add_overlaid_file, &files);
    if (job->from_stdin) add_overlaid_file(job->path, (void *)job->text, &files);
    if (job->overlay) g_hash_table_foreach(job->overlay, add_overlaid_file, &files);
    return g_variant_builder_end(&files);
}

static GVariant *modules_of(const Job *job, const CacheFolder *cache) {
    g_auto(GVariantBuilder) files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(MODULES_TYPE));
    for (guint i = 0; i < job->members->len; i++) {
        const Job *member = job->members->pdata[i];
        g_autoptr(GBytes) module = modules_load(cache, member);
        if (!module) module = g_bytes_new(NULL, 0);
        g_variant_builder_add(
            &files, "(@aybb)", g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, module, true),
            command_has_per_thread_stream(member->command), i > 0 && !job_uses_cuda(member));
    }
    return g_variant_builder_end(&files);
}

// A file in memory rather than a pipe, so that a stuck worker can't block the writer.
static int open_input(const Job *job, const CacheFolder *cache) {
    g_autoptr(GVariant) input = g_variant_ref_sink(job->members ? modules_of(job, cache) : overlay_of(job));
    const size_t size = g_variant_get_size(input);
    int fd = memfd_create("input", MFD_CLOEXEC);
    errno = fd < 0 ? errno : EFBIG; // A short write sets none.
    if (fd < 0 || pwrite(fd, g_variant_get_data(input), size, 0) == (ssize_t)size) return fd;
    close(fd);
    return -1;
}

static bool fork_resident(Worker *worker, const Resident *resident, char **arguments, int input) {
    ResidentFork fork;
    if (!resident_fork(resident, worker->job->directory, arguments, input, &fork)) return false;
    worker->pid = fork.pid;
    worker->replies = fork.replies;
    worker->pipes[OUTPUT_PIPE] = fork.output;
    worker->pipes[ERROR_PIPE] = fork.errors;
    return true;
}

static bool spawn(Worker *worker, const char *program, const Resident *resident, const CacheFolder *cache,
                  GError **error) {
    const Job *job = worker->job;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    if (cache) g_strv_builder_add_many(builder, "--cache-dir", cache->headers, NULL);
    if (job->ir_wish != IR_UNWANTED)
        g_strv_builder_add_many(builder, "--module", job->ir_wish == IR_ALWAYS ? "always" : "if-useful",
                                NULL);
    // Not among worker_arguments, since an answer that rests on no unsaved text is the usual one.
    if (unsaved_exists() && !job->members) g_strv_builder_add(builder, "--overlay");
    g_auto(GStrv) arguments = worker_arguments(job);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    const bool has_input = job->members || sends_overlay(job) || unsaved_exists();
    int input = has_input ? open_input(job, cache) : -1;
    if (has_input && input < 0) return fail(error, "%s", g_strerror(errno));
    pid_t parent = getpid();
    g_auto(GStrv) environment = process_worker_environment();
    const bool started = (resident && fork_resident(worker, resident, argv + 1, input)) ||
                         g_spawn_async_with_pipes_and_fds(
                             job->directory, (const char *const *)argv, (const char *const *)environment,
                             G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, process_prepare_child,
                             &parent, input, -1, -1, NULL, NULL, 0, &worker->pid, NULL,
                             &worker->pipes[OUTPUT_PIPE], &worker->pipes[ERROR_PIPE], error);
    if (input >= 0) close(input);
    return started;
}

Worker *worker_start(const char *program, const Resident *resident, const CacheFolder *cache, Job *job) {
    g_autofree Worker *worker = g_new(Worker, 1);
    gint64 now = g_get_monotonic_time();
    *worker = (Worker){.job = job, .replies = -1, .started_at = now, .checked_at = now};
    job->started_at = g_get_real_time();
    g_autoptr(GError) error = NULL;
    if (!spawn(worker, program, resident, cache, &error)) {
        job_fail(job, "the analyser did not start: %s", error->message);
        return NULL;
    }
    for (int i = 0; i < WORKER_PIPES; i++) {
        fcntl(worker->pipes[i], F_SETFL, O_NONBLOCK);
        worker->received[i] = g_string_new(NULL);
    }
    return g_steal_pointer(&worker);
}

void worker_pipes(const Worker *worker, struct pollfd pipes[WORKER_PIPES]) {
    for (int i = 0; i < WORKER_PIPES; i++)
        pipes[i] = (struct pollfd){.fd = worker->pipes[i], .events = POLLIN};
}

static void receive(Worker *worker, int which) {
    char chunk[1 << 16];
    ssize_t count = read(worker->pipes[which], chunk, sizeof chunk);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
    if (count > 0) {
        GString *received = worker->received[which];
        if (which == OUTPUT_PIPE || received->len < sizeof chunk) g_string_append_len(received, chunk, count);
        return;
    }
    close(worker->pipes[which]);
    worker->pipes[which] = -1;
}

typedef struct {
    guint64 resident, own; // The second leaves out mapped files, such as libclang.
} Megabytes;

// Resident memory is watched, not address space capped: the worker reserves a large stack it seldom uses.
static Megabytes memory_of(GPid pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", pid);
    g_autofree char *numbers = NULL;
    char *at = g_file_get_contents(path, &numbers, NULL, NULL) ? strchr(numbers, ' ') : NULL;
    if (!at) return (Megabytes){0};
    const guint64 resident = g_ascii_strtoull(at, &at, 10), shared = g_ascii_strtoull(at, NULL, 10);
    const guint64 page = (guint64)getpagesize();
    return (Megabytes){(resident * page) >> 20, ((resident - MIN(shared, resident)) * page) >> 20};
}

// The worker, or the child that it waits for while that precompiles headers.
static GPid busy_process(GPid worker) {
    g_autoptr(GArray) children = process_children(worker);
    return children->len > 0 ? g_array_index(children, GPid, 0) : worker;
}

static void enforce_limits(Worker *worker, const Options *options) {
    gint64 now = g_get_monotonic_time();
    if (now - worker->checked_at < MEMORY_CHECK_MICROSECONDS) return;
    // A long gap means that the whole run was suspended, as by Ctrl-Z.
    const gint64 elapsed = MIN(now - worker->checked_at, G_USEC_PER_SEC);
    const bool is_parsing =
        worker->received[OUTPUT_PIPE]->len == 0; // It prints a blank when its parse is done.
    const bool reads_torch = worker->job->command->reads_torch_headers;
    if (is_parsing && reads_torch && worker->time_for_headers < (gint64)TORCH_HEADER_SECONDS * G_USEC_PER_SEC)
        worker->time_for_headers += elapsed;
    else
        worker->time_used += elapsed;
    worker->checked_at = now;
    const GPid busy = busy_process(worker->pid);
    const Megabytes memory = memory_of(busy);
    if (worker->time_used > (gint64)options->timeout_seconds * G_USEC_PER_SEC)
        job_fail(worker->job, "it ran past the time limit of %d s; --timeout raises it",
                 options->timeout_seconds);
    else if (memory.resident > (guint64)options->memory_limit_mb)
        job_fail(worker->job, "it ran past the memory limit of %d MB; --memory-limit raises it",
                 options->memory_limit_mb);
    else if (is_parsing && !reads_torch)
        expansion_check(&worker->expansion, worker->job, busy, memory.own, options);
}

static void conclude(Worker *worker, int status) {
    Job *job = worker->job;
    const GString *output = worker->received[OUTPUT_PIPE];
    const char *complaint = g_strchug(worker->received[ERROR_PIPE]->str);
    int length = (int)MIN(strcspn(complaint, "\n"), MOST_QUOTED_BYTES);
    const char *colon = length > 0 ? ": " : "";
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        job_fail(job, "the analyser was killed, perhaps for want of memory");
    else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV && job->peak_kilobytes > STACK_KILOBYTES)
        job_fail(job,
                 "the analyser crashed, most likely on code that nests too deeply for its stack of 1 GB");
    else if (WIFSIGNALED(status))
        job_fail(job, "the analyser crashed (%s)%s%.*s", g_strsignal(WTERMSIG(status)), colon, length,
                 complaint);
    else if (WEXITSTATUS(status) != 0)
        job_fail(job, "the analyser stopped with status %d%s%.*s", WEXITSTATUS(status), colon, length,
                 complaint);
    else if (!job_take_answer(job, output->str, output->len))
        job_fail(job, "the analyser's answer was garbled%s%.*s", colon, length, complaint);
}

static WorkerEnd wait_for_child(GPid pid) {
    int status = 0;
    struct rusage usage = {0};
    while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR) continue;
    return (WorkerEnd){status, usage.ru_maxrss};
}

// True if the worker printed a whole answer, with its ending.
static bool take_whole_answer(const Worker *worker) {
    Job *job = worker->job;
    const GString *output = worker->received[OUTPUT_PIPE];
    job->peak_kilobytes = 0;
    if (!job_take_answer(job, output->str, output->len)) return false;
    if (job->peak_kilobytes > 0) return true;
    job_forget_answer(job);
    return false;
}

static void await_end(Worker *worker) {
    const WorkerEnd end = worker->replies >= 0 ? resident_wait(worker->replies) : wait_for_child(worker->pid);
    worker->has_ended = true;
    worker->job->peak_kilobytes = end.peak_kilobytes;
    if (!worker->job->answer) conclude(worker, (int)end.status);
}

Job *worker_advance(Worker *worker, const Options *options) {
    Job *job = worker->job;
    for (int i = 0; i < WORKER_PIPES; i++)
        if (worker->pipes[i] >= 0) receive(worker, i);
    if (worker->pipes[OUTPUT_PIPE] >= 0 || worker->pipes[ERROR_PIPE] >= 0) {
        enforce_limits(worker, options);
        if (!job->answer) return NULL;
        kill(worker->pid, SIGKILL);
    }
    if (job->answer || !take_whole_answer(worker)) await_end(worker);
    job->microseconds = g_get_monotonic_time() - worker->started_at;
    return job;
}

void worker_free(Worker *worker) {
    // A resident collects its own forks.
    if (!worker->has_ended && worker->replies >= 0) close(worker->replies);
    if (!worker->has_ended && worker->replies < 0) process_end(worker->pid);
    for (int i = 0; i < WORKER_PIPES; i++) {
        if (worker->pipes[i] >= 0) close(worker->pipes[i]);
        g_string_free(worker->received[i], true);
    }
    g_free(worker);
}
