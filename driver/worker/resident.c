#include "driver/worker/resident.h"

#include "driver/run/protocol.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// The first two that are waited on; the forks' sockets follow.
enum { REQUESTS, ENDINGS, FIRST_FORK };

typedef struct {
    GArray *sockets; // Of struct pollfd.
    GArray *pids;    // Of pid_t, in step with them.
} Forks;

typedef struct {
    char words[MOST_REQUEST_BYTES];
    size_t length;
    int descriptors[REQUEST_DESCRIPTORS];
} ForkRequest;

static struct pollfd *socket_at(const Forks *forks, guint index) {
    return &g_array_index(forks->sockets, struct pollfd, index);
}

static void add(const Forks *forks, int fd, pid_t pid) {
    const struct pollfd watched = {.fd = fd, .events = POLLIN};
    g_array_append_val(forks->sockets, watched);
    g_array_append_val(forks->pids, pid);
}

static void forget(const Forks *forks, guint index) {
    close(socket_at(forks, index)->fd);
    g_array_remove_index(forks->sockets, index);
    g_array_remove_index(forks->pids, index);
}

static void kill_abandoned(const Forks *forks) {
    for (guint i = forks->pids->len; i-- > FIRST_FORK;) {
        if (!socket_at(forks, i)->revents) continue;
        kill(g_array_index(forks->pids, pid_t, i), SIGKILL);
        forget(forks, i);
    }
}

static void report_ended(const Forks *forks) {
    struct signalfd_siginfo signal;
    if (read(socket_at(forks, ENDINGS)->fd, &signal, sizeof signal) < 0) return;
    int status = 0;
    struct rusage usage;
    for (pid_t pid; (pid = wait4(-1, &status, WNOHANG, &usage)) > 0;)
        for (guint i = forks->pids->len; i-- > FIRST_FORK;) {
            if (g_array_index(forks->pids, pid_t, i) != pid) continue;
            send(socket_at(forks, i)->fd, &(WorkerEnd){status, usage.ru_maxrss}, sizeof(WorkerEnd),
                 MSG_NOSIGNAL);
            forget(forks, i);
        }
}

static void leave(const Forks *forks) {
    for (guint i = FIRST_FORK; i < forks->pids->len; i++) kill(g_array_index(forks->pids, pid_t, i), SIGKILL);
    while (wait(NULL) > 0) continue;
    _exit(0);
}

static bool receive(ForkRequest *request) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof request->descriptors)];
    } control;
    struct iovec words = {request->words, sizeof request->words};
    struct msghdr message = {
        .msg_iov = &words, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    const ssize_t length = recvmsg(STDIN_FILENO, &message, 0);
    if (length <= 0 || message.msg_controllen == 0 ||
        control.header.cmsg_len != CMSG_LEN(sizeof request->descriptors))
        return false;
    request->length = (size_t)length;
    memcpy(request->descriptors, CMSG_DATA(&control.header), sizeof request->descriptors);
    return true;
}

// The folder takes the place of the program's name.
static char **become_worker(const Forks *forks, ForkRequest *request, pid_t resident) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != resident) _exit(2);
    for (int fd = REQUEST_INPUT; fd <= REQUEST_ERRORS; fd++) dup2(request->descriptors[fd], fd);
    for (int i = 0; i < REQUEST_DESCRIPTORS; i++) close(request->descriptors[i]);
    for (guint i = ENDINGS; i < forks->sockets->len; i++) close(socket_at(forks, i)->fd);
    if (chdir(request->words) != 0) {
        g_printerr("cannot enter %s: %s\n", request->words, g_strerror(errno));
        _exit(2);
    }
    GPtrArray *arguments = g_ptr_array_new();
    for (char *word = request->words; word < request->words + request->length; word += strlen(word) + 1)
        g_ptr_array_add(arguments, word);
    g_ptr_array_add(arguments, NULL);
    return (char **)g_ptr_array_free(arguments, false);
}

char **resident_serve(void) {
    static ForkRequest request;
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    sigprocmask(SIG_BLOCK, &endings, NULL);
    const Forks forks = {g_array_new(false, false, sizeof(struct pollfd)),
                         g_array_new(false, false, sizeof(pid_t))};
    add(&forks, STDIN_FILENO, 0);
    add(&forks, signalfd(-1, &endings, 0), 0);
    if (socket_at(&forks, ENDINGS)->fd < 0) _exit(2);
    const pid_t resident = getpid();
    for (;;) {
        if (poll(socket_at(&forks, 0), forks.sockets->len, -1) < 0) continue;
        kill_abandoned(&forks);
        if (socket_at(&forks, ENDINGS)->revents) report_ended(&forks);
        if (!socket_at(&forks, REQUESTS)->revents) continue;
        if (!receive(&request)) leave(&forks);
        const pid_t pid = fork();
        if (pid == 0) return become_worker(&forks, &request, resident);
        for (int i = 0; i < REQUEST_DESCRIPTORS; i++)
            if (i != REQUEST_REPLIES || pid < 0) close(request.descriptors[i]);
        if (pid < 0) continue;
        send(request.descriptors[REQUEST_REPLIES], &pid, sizeof pid, MSG_NOSIGNAL);
        add(&forks, request.descriptors[REQUEST_REPLIES], pid);
    }
}
