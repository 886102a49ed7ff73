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

// The one given with -p, or else the nearest; NULL if there is none.
const Database *project_database(Project *project, const char *folder);

// The job for a file, with no name or text yet. Flags come from the wrapped compiler or the database, then
// the settings, then the command line. If they can't be read, the job has failed already.
Job *project_job(Project *project, const char *path, GError **error);

// Appends the .cu and .cuh files below `folder`, and others that the database compiles as CUDA, to `paths`,
// in order. Leaves out what is excluded, hidden folders, links to folders, build trees and Python
// environments.
bool project_walk(Project *project, const char *folder, GPtrArray *paths, GError **error);
