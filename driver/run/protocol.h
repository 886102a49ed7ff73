// What a worker reads on its standard input: a GVariant, or for a resident worker its requests.
#pragma once

// The texts that stand in for files: pairs of an absolute path and its text.
#define OVERLAY_TYPE "a(ayay)"

// The files of a program: each one's module, whether its stream 0 is per thread, and whether it is only
// called.
#define MODULES_TYPE "a(aybb)"

// Started with this option alone, a worker stays, and forks for each request on its standard input, which is
// a socket of packets. A request is the folder to run in and then the arguments, each ending in a NUL.
#define RESIDENT_OPTION "--resident"
enum { MOST_REQUEST_BYTES = 1 << 17 };

// The descriptors that come with a request. On the last, the resident sends the fork's pid_t and later its
// WorkerEnd. Closing that one kills the fork.
enum { REQUEST_INPUT, REQUEST_OUTPUT, REQUEST_ERRORS, REQUEST_REPLIES, REQUEST_DESCRIPTORS };

typedef struct {
    long status; // As `wait` gives it.
    long peak_kilobytes;
} WorkerEnd;
