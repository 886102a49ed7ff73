// A whole lint, from a command line to the findings that are left to show. A command calls options_parse,
// lint_run and lint_finish; between the last two it may attach a confirmation to each finding.
#pragma once

#include "driver/job.h"
#include "driver/options.h"
#include "driver/report/report.h"
#include "rules/finding.h"

typedef enum { EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE } ExitStatus;

typedef struct Lint Lint;

// NULL for a wrong call. A file that can't be linted is no error here: it is reported as failed.
// `options` must outlive the result.
Lint *lint_run(const Options *options, GError **error);
void lint_free(Lint *lint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lint, lint_free)

// Of Finding *, sorted. Their file names are absolute or start from the current folder.
const GPtrArray *lint_findings(const Lint *lint);

// The file whose analysis gave `finding`. Every path in its command is absolute, so it works from any folder.
const Job *lint_origin(const Lint *lint, const Finding *finding);

// The user's files as the lint read them.
Sources *lint_sources(const Lint *lint);

// Whether the finding has a fix, and the mended text is free of it and of new findings. Nothing is written.
bool lint_verify_fix(const Lint *lint, const Finding *finding);

// As lint_verify_fix, but with all that --fix asks. It takes away a fix that fails, and says why.
bool lint_vet_fix(Lint *lint, const Finding *finding);

// Of Job *: all that were linted, with the other files of their programs.
const GPtrArray *lint_jobs(const Lint *lint);

// What the formats print. It borrows from `lint`.
RunReport lint_report(const Lint *lint);

// Takes ownership of `json`, which becomes the finding's `confirmation` in JSON and SARIF. `text`, whole
// lines, follows the finding in the text formats.
void lint_attach_confirmation(Lint *lint, const Finding *finding, json_t *json, const char *text);

// Prints the findings, and on standard error what could not be analysed.
ExitStatus lint_finish(const Lint *lint);

// Two parts of lint_finish. The first is false if the output was lost.
bool lint_print_findings(const Lint *lint);
bool lint_has_failing_findings(const Lint *lint);
