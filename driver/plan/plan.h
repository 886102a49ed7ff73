// The inputs, the files the user asked about, and jobs, the translation units to
// analyse for them. The two differ for a header, which is linted through files that include it.
#pragma once

#include "driver/plan/includes.h"
#include "driver/plan/project.h"
#include "driver/report/terminal.h"

typedef struct {
    const char *name;
    Job *own;           // The file as a translation unit of its own.
    GPtrArray *through; // Of Job *: includers that stand in for `own`, if any.
    GHashTable
        *scope; // With includers that were not asked for: the names of the header and of all it includes.
} Input;

typedef struct {
    Project *project;
    Sources *sources;
    GPtrArray *inputs; // Of Input *, in the order given.
    GPtrArray *
        other_host_files; // Of char *, absolute: the C and C++ files that were left out, as they use no CUDA.
    GHashTable *jobs;     // From path_identity to every Job made, used or not.
    unsigned excluded;    // How many files that were named are excluded.
    Progress progress;    // While the inputs are sought.
} Plan;

// It has no inputs yet.
Plan *plan_new(const Options *options, GError **error);
void plan_free(Plan *plan);

// The one job for a file, which is absolute and resolved.
Job *plan_job(Plan *plan, const char *path, GError **error);

// Makes an input of a job, under the name that the user gave it.
Input *plan_add_job(Plan *plan, Job *job, const char *spelling);

// Makes an input of one of `other_host_files`.
Input *plan_add_input(Plan *plan, const char *path);

// Gives the job its name and text, or else fails it.
void plan_read_job(Plan *plan, Job *job);

// Of Job *: those that the inputs rest on, each once and with its text read.
GPtrArray *plan_jobs_in_use(Plan *plan);

// The job whose status is the input's: the least complete of those it rests on.
const Job *input_job(const Input *input);
