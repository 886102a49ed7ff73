#include "driver/run/resident.h"

#include "analyzer/disk/snapshot.h"
#include "driver/run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// A resident that takes longer than these is taken for stuck.
enum { REPLY_MILLISECONDS = 10000, LEAVING_MILLISECONDS = 1000 };

struct Resident {
    GPid pid;
    int requests;
    const char *program; // Interned.
    guint64 stamp;
};

Resident *resident_start(const char *program) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return NULL;
    Resident resident = {
        .requests = ends[0], .program = g_intern_string(program), .stamp = file_stamp(program)};
    pid_t parent = getpid();
    const char *const argv[] = {program, RESIDENT_OPTION, NULL};
    g_auto(GStrv) environment = process_worker_environment();
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, argv, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
        process_prepare_child, &parent, ends[1], -1, -1, NULL, NULL, 0, &resident.pid, NULL, NULL, NULL,
        NULL);
    close(ends[1]);
    if (!started) close(ends[0]);
    return started ? g_memdup2(&resident, sizeof resident) : NULL;
}

void resident_stop(Resident *resident) {
    if (!resident) return;
    // Asked to leave, it first waits for its forks, of which the last may still be on its way out.
    shutdown(resident->requests, SHUT_WR);
    poll(&(struct pollfd){.fd = resident->requests}, 1, LEAVING_MILLISECONDS);
    close(resident->requests);
    process_end(resident->pid);
    g_free(resident);
}

bool resident_is_usable(const Resident *resident) {
    return poll(&(struct pollfd){.fd = resident->requests}, 1, 0) == 0 &&
           file_stamp(resident->program) == resident->stamp;
}

bool resident_is_precompiling(const Resident *resident) {
    g_autoptr(GArray) forks = process_children(resident->pid);
    for (guint i = 0; i < forks->len; i++) {
        g_autoptr(GArray) builders = process_children(g_array_index(forks, GPid, i));
        if (builders->len > 0) return true;
    }
    return false;
}

static bool send_request(const Resident *resident, const char *directory, char **arguments,
                         const int descriptors[REQUEST_DESCRIPTORS]) {
    g_autoptr(GString) words = g_string_new_len(directory, (gssize)strlen(directory) + 1);
    for (; *arguments; arguments++) g_string_append_len(words, *arguments, (gssize)strlen(*arguments) + 1);
    enum { SIZE = REQUEST_DESCRIPTORS * sizeof(int) };
    union {
        char bytes[CMSG_SPACE(SIZE)];
        struct cmsghdr header;
    } control = {{0}};
    control.header =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(SIZE), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), descriptors, SIZE);
    struct iovec body = {words->str, words->len};
    const struct msghdr message = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    return words->len <= MOST_REQUEST_BYTES &&
           sendmsg(resident->requests, &message, MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

static bool receive_reply(int replies, void *reply, size_t size) {
    int ready = 0;
    while ((ready = poll(&(struct pollfd){.fd = replies, .events = POLLIN}, 1, REPLY_MILLISECONDS)) < 0 &&
           errno == EINTR)
        continue;
    return ready > 0 && recv(replies, reply, size, 0) == (ssize_t)size;
}

static void close_all(const int *descriptors, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (descriptors[i] >= 0) close(descriptors[i]);
}

bool resident_fork(const Resident *resident, const char *directory, char **arguments, int input,
                   ResidentFork *fork) {
    int output[2] = {-1, -1}, errors[2] = {-1, -1}, replies[2] = {-1, -1};
    const bool is_open = pipe2(output, O_CLOEXEC) == 0 && pipe2(errors, O_CLOEXEC) == 0 &&
                         socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, replies) == 0;
    const int theirs[REQUEST_DESCRIPTORS] = {input < 0 ? open("/dev/null", O_RDONLY | O_CLOEXEC) : dup(input),
                                             output[1], errors[1], replies[1]};
    const bool is_sent = is_open && send_request(resident, directory, arguments, theirs);
    close_all(theirs, REQUEST_DESCRIPTORS);
    *fork = (ResidentFork){.output = output[0], .errors = errors[0], .replies = replies[0]};
    if (is_sent && receive_reply(fork->replies, &fork->pid, sizeof fork->pid)) return true;
    close_all((const int[]){output[0], errors[0], replies[0]}, 3);
    return false;
}

WorkerEnd resident_wait(int replies) {
    WorkerEnd end;
    // A resident's death kills its forks.
    if (!receive_reply(replies, &end, sizeof end)) end = (WorkerEnd){.status = SIGKILL};
    close(replies);
    return end;
}
