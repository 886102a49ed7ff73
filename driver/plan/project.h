// Answers, for any file, which settings hold for it and how it is compiled. Each settings file and compile
// database is read once.
#pragma once

#include "driver/flags/database.h"
#include "driver/job.h"

typedef struct Project Project;

// Fails if something that `options` names is missing or wrong.
Project *project_new(const Options *options, GError **error);
void project_free(Project *project);

// `folder` and `path` are absolute and resolved in these.

const Settings *project_settings(Project *project, const char *folder, GError **error);

// Interned: the top of the repository that holds `folder`, else the folder of its settings; NULL outside
// both.
const char *project_root(Project *project, const char *folder);

// The one given with -p, or else the nearest; NULL if there is none.
const Database *project_database(Project *project, const char *folder);

// The job for a file, with no name or text yet. Flags come from the wrapped compiler, the database or a
// setup.py, then the settings, then the command line. If they can't be read, the job has failed already.
Job *project_job(Project *project, const char *path, GError **error);

// False for a C or C++ file with no sign of CUDA in its text or its project's headers.
bool project_uses_cuda(const Project *project, const Job *job);

// Has `text` stand for the file at `path` in telling that, and its language.
void project_assume_text(Project *project, const char *path, const SourceText *text);

// Appends the CUDA, C and C++ sources and the .cuh files below `folder`, and others that the database
// compiles as CUDA, to `paths`, in order. Leaves out what is excluded, hidden folders, links to folders,
// build trees and Python environments.
bool project_walk(Project *project, const char *folder, GPtrArray *paths, GError **error);
