// One translation unit, or one joined program: how it is compiled, and then what its worker said of it.
#pragma once

#include "driver/flags/command.h"
#include "driver/plan/settings.h"
#include "driver/sources.h"

#include <jansson.h>

typedef enum { STATUS_COMPLETE, STATUS_PARTIAL, STATUS_FAILED } FileStatus;

typedef enum { IR_UNWANTED, IR_IF_USEFUL, IR_ALWAYS } IrWish;

typedef struct {
    char *path;       // Absolute.
    const char *name; // As shown.
    char *directory;  // Where the compiler runs.
    CompileCommand *command;
    const Settings *settings;
    const char *toolkit;    // Interned: its root, or "none".
    const SourceText *text; // NULL if it can't be read, in which case the job has failed already.
    bool from_stdin;
    bool is_thorough;
    const char *why_file; // Absolute and borrowed: with `why_line`, the place to explain. NULL for none.
    uint32_t why_line;
    // From an absolute path to the SourceText that is read in place of that file. NULL but for a trial.
    GHashTable *overlay;
    GPtrArray
        *own_headers; // Of char *, borrowed: those whose inline functions are entries too. NULL for none.
    IrWish ir_wish;
    bool is_copy; // It shares another job's command.

    // For a Python file:
    struct Project *project; // Which makes the jobs for its CUDA sources.
    json_t *embedded;        // What the reader found in it; NULL until it is read.

    GPtrArray *members;      // Of Job *: for a joined program, its files. Otherwise NULL.
    GPtrArray *programs;     // For a file, the `members` of each program that it is in. NULL for none.
    bool is_companion;       // It is linted only for the sake of the others in its programs.
    bool has_unseen_callers; // In files that it could not be joined with.

    json_t *answer;          // The worker's, less the next two; NULL until the job is done.
    GPtrArray *dependencies; // Of char *: the other files that were read, absolute.
    json_t *search;          // Where it looked for headers; NULL if it didn't say.
    json_t *answer_alone;    // The answer before its programs' took its place; NULL if none did.
    GBytes *module;          // Its IR, unless the cache has that under the answer's "module".
    bool from_cache;
    gint64 started_at;   // On the clock of g_get_real_time.
    gint64 microseconds; // From the worker's start to its end.
    long peak_kilobytes;
} Job;

// A job that analyses `original`'s file anew under `overlay`, and is never cached. It must not outlive
// `original`, whose command it shares.
Job *job_new_trial(const Job *original, GHashTable *overlay);
// Likewise, one that analyses the file again for its IR, and one for the program that `members` form.
Job *job_new_for_module(const Job *original);
Job *job_new_joined(GPtrArray *members);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

// Takes a worker's output as the answer. False if it is not of the agreed form.
bool job_take_answer(Job *job, const char *output, size_t length);
void job_forget_answer(Job *job);
void job_fail(Job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

FileStatus job_status(const Job *job);
const char *job_reason(const Job *job); // Empty for a complete job.
// Whether an editor's unsaved text may have shaped the answer, which is then of no use to the cache.
bool job_rests_on_unsaved(const Job *job);
bool job_uses_cuda(const Job *job);
const char *job_module_digest(const Job *job); // NULL if it gave no IR.
json_int_t job_count(const Job *job, const char *key);
const char *file_status_name(FileStatus status);
