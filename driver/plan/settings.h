// What .cudalint.yaml says for the files below it, with the command line laid over it.
#pragma once

#include "driver/options.h"
#include "rules/finding.h"

typedef struct {
    bool enabled;
    bool overrides_severity;
    Severity severity;
} RuleChoice;

typedef struct {
    char *folder; // That of the file, where its relative paths start; the current folder if there is no file.
    RuleChoice rules[RULE_COUNT];
    GPtrArray *exclusions; // Of Exclusion *.
    GPtrArray *flags;      // Of char *, ending in NULL.
    char *baseline;        // Absolute, or NULL.
    FailOn fail_on;
    Requirement requirement;
    bool is_thorough, allows_partial;
} Settings;

void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

// `path` is absolute and resolved.
bool settings_exclude(const Settings *settings, const char *path);

// Whether a rule on speed is on; they alone cost the analysis extra work.
bool settings_want_advice(const Settings *settings);

// Sets `matched[rule]` for each rule whose name fits `glob`. A glob that fits none is an error.
bool rules_matching(const char *glob, bool matched[RULE_COUNT], GError **error);
