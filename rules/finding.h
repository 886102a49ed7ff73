// What a rule reports, and its JSON form.
#pragma once

#include "analyzer/ir/source.h"
#include "rules/rule.h"

#include <glib.h>
#include <jansson.h>

typedef struct {
    SourceRange range;
    char *message;
    bool is_launch; // The launch under which a kernel goes wrong.
} RelatedPlace;

// Replaces the text of `range`, which is empty for an insertion. It never lies in a macro's definition.
typedef struct {
    SourceRange range;
    char *text;
} FixEdit;

typedef struct {
    RuleId rule;
    Severity severity;
    SourceRange range;
    SourceRange caller; // Of the function that it lies in, if known.
    char *message;
    char *help;      // What to write instead.
    GArray *related; // Of RelatedPlace.
    GArray *fix;     // Of FixEdit, applied together; empty unless right for every build and caller.
    json_t *witness; // An object; docs/witnesses.md lists each rule's fields.
} Finding;

// Takes ownership of `message`.
Finding *finding_new(RuleId rule, Severity severity, SourceRange range, char *message);
void finding_free(Finding *finding);
void finding_relate(Finding *finding, SourceRange range, const char *format, ...) G_GNUC_PRINTF(3, 4);
void finding_help(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_fix(Finding *finding, SourceRange range, const char *format, ...) G_GNUC_PRINTF(3, 4);

json_t *finding_to_json(const Finding *finding);

// NULL if `json` is not what finding_to_json writes.
Finding *finding_from_json(const json_t *json);

const char *severity_name(Severity severity);
bool severity_from_name(const char *name, Severity *severity);

// A JSON string from text that may not be UTF-8, as source code and file names may not.
json_t *json_from_text(const char *text);
