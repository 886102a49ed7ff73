// The command line of a lint, shared by `cudalint`, `cudalint confirm`, the server and the compiler wrapper.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { FORMAT_TEXT, FORMAT_CONCISE, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB } Format;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

// The mildest finding that fails a run.
typedef enum { FAIL_ON_UNSET, FAIL_ON_NEVER, FAIL_ON_ERROR, FAIL_ON_WARNING } FailOn;

// How much of the code must have been analysed for a run to pass.
typedef enum { REQUIRE_UNSET, REQUIRE_NONE, REQUIRE_CHECKED, REQUIRE_PROVED } Requirement;

typedef struct {
    GStrv paths;    // Files and folders; never NULL.
    GStrv flags;    // What follows `--`; never NULL.
    GStrv compiler; // The wrapped command line; NULL but for the wrapper.

    char *database;       // -p
    char *settings_file;  // --config
    char *cuda_path;      // A folder, "none" or NULL.
    char *stdin_filename; // Set when the source comes on standard input.
    char *baseline;
    char *why_file; // With `why_line`, the place to explain; or NULL.
    uint32_t why_line;
    GStrv select, extend_select, ignore, exclude; // Each may be NULL.

    Format format;
    ColorChoice color;
    FailOn fail_on;
    Requirement requirement;
    int jobs;
    int timeout_seconds;
    int memory_limit_mb;

    gboolean write_baseline, report_unused_suppressions;
    gboolean fix, diff;
    gboolean thorough, coverage, allow_partial;
    gboolean no_cache, stats, quiet, version;

    const struct Resident *resident; // The worker that the server keeps loaded; otherwise NULL.
} Options;

// `argv[0]` is the command's name. `extra` lists a subcommand's own options, or is NULL.
// --help prints and exits.
Options *options_parse(char **argv, const GOptionEntry *extra, GError **error);
// For `cudalint server`, which takes no files, and no option about output.
Options *options_parse_for_server(char **argv, GError **error);
void options_free(Options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)

// `origin` names the flag, variable or setting in the error.
bool fail_on_parse(const char *text, const char *origin, FailOn *fail_on, GError **error);
bool requirement_parse(const char *text, const char *origin, Requirement *requirement, GError **error);
