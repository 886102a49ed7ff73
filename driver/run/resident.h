// A worker that has loaded libclang, and forks for each job. Forks of this process may use it too.
#pragma once

#include "driver/run/protocol.h"

#include <glib.h>
#include <stdbool.h>

typedef struct Resident Resident;

// NULL if it can't be started.
Resident *resident_start(const char *program);
void resident_stop(Resident *resident);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Resident, resident_stop)

// False once it has died, or its program has been replaced.
bool resident_is_usable(const Resident *resident);

// Whether one of its forks is precompiling headers.
bool resident_is_precompiling(const Resident *resident);

typedef struct {
    GPid pid;
    int output, errors; // Pipes.
    int replies;
} ResidentFork;

// `arguments` lacks the program's name, and `input` may be -1. If this fails, start a worker afresh.
bool resident_fork(const Resident *resident, const char *directory, char **arguments, int input,
                   ResidentFork *fork);

// Waits for a fork that is ending, and closes `replies`.
WorkerEnd resident_wait(int replies);
