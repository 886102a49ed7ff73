// Runs a tool or a generated program under a time limit, and leaves none of its processes behind.
#pragma once

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
    char *output; // Standard output and error together, as valid UTF-8; or why it could not start.
    int status;   // The exit status; 128 plus the signal if killed by one; 127 if it could not start.
    bool timed_out;
} ProcessResult;

// Runs `argv` in `folder`, which also takes its temporary files. `enough`, unless NULL, is asked about the
// output so far, and ends the process early by returning true.
ProcessResult process_run(const char *const *argv, const char *folder, int seconds,
                          bool (*enough)(const char *output, const void *data), const void *data);

void process_result_clear(ProcessResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProcessResult, process_result_clear)

// Holds back Ctrl-C and the like, so that the caller can tidy up: while one waits, process_run gives up at
// once. Returns the mask to restore with sigprocmask, which then delivers the signal.
sigset_t process_defer_interrupts(void);
