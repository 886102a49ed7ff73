#include "driver/report/terminal.h"

#include "driver/error.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_DELAY_MICROSECONDS = 500000, PROGRESS_STEP_MICROSECONDS = 100000 };

static bool is_capable_terminal(int fd) {
    return isatty(fd) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_wants_color(int fd, ColorChoice choice) {
    if (choice != COLOR_AUTO) return choice == COLOR_ALWAYS;
    const char *refusal = g_getenv("NO_COLOR");
    return !(refusal && *refusal) && is_capable_terminal(fd);
}

bool terminal_write(int fd, const GString *text) {
    for (size_t done = 0; done < text->len;) {
        ssize_t count = write(fd, text->str + done, text->len - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno == EPIPE) {
            break;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            tell("error", "cannot write the output: %s", g_strerror(errno));
            return false;
        }
    }
    return true;
}

Progress progress_begin(bool wanted) {
    return (Progress){.enabled = wanted && is_capable_terminal(STDERR_FILENO),
                      .next_at = g_get_monotonic_time() + PROGRESS_DELAY_MICROSECONDS};
}

static bool is_due(Progress *progress) {
    gint64 now = g_get_monotonic_time();
    if (!progress->enabled || now < progress->next_at) return false;
    progress->next_at = now + PROGRESS_STEP_MICROSECONDS;
    progress->shown = true;
    return true;
}

void progress_show(Progress *progress, unsigned done, unsigned total) {
    if (is_due(progress)) fprintf(stderr, "\rLinting: %u of %u files done\033[K", done, total);
}

void progress_show_search(Progress *progress, unsigned files_seen) {
    if (is_due(progress)) fprintf(stderr, "\rLooking for CUDA: %u files seen\033[K", files_seen);
}

void progress_end(const Progress *progress) {
    if (progress->shown) fputs("\r\033[K", stderr);
}

void append_count(GString *line, unsigned count, const char *one, const char *many) {
    if (count > 0)
        g_string_append_printf(line, "%s%u %s", line->len > 0 ? ", " : "", count, count == 1 ? one : many);
}
