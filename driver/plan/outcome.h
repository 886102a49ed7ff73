// What a finished job's parse means for the run.
#pragma once

#include "driver/job.h"

bool job_has_parse_errors(const Job *job);

// The first kernel or launch that parse errors cost it, in words; or NULL.
char *job_loss(const Job *job);

// Whether it could not be linted, or lost a kernel or a launch that the settings don't let it lose. A host
// file fails a run only in the second way.
bool job_fails_run(const Job *job);

// Of objects with a "name" and a "path": the headers that it took from the project's tree. May be NULL.
const json_t *job_found_headers(const Job *job);

// Of strings: the -D flags that it took from the project's build files. May be NULL.
const json_t *job_found_definitions(const Job *job);

// Whether the tree would still give the answer's headers, and no others.
bool job_found_headers_hold(const Job *job);

// Adds those flags, and an -I for each of those headers, to the job's command, as a real compiler needs them.
void job_add_found_folders(Job *job);
