// What is known of each rule apart from its check: its name, its defaults and its page.
#pragma once

#include <stdbool.h>

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef enum {
#define RULE(id, name, severity, on) RULE_##id,
#include "rules/rules.def"
#undef RULE
    RULE_COUNT,
    // Reported by the driver about a comment; it has no check, so it is not among the rules counted.
    RULE_unused_suppression = RULE_COUNT
} RuleId;

const char *rule_name(RuleId rule);
Severity rule_usual_severity(RuleId rule);
bool rule_is_on_by_default(RuleId rule);

// False if no rule in rules.def has this name.
bool rule_from_name(const char *name, RuleId *rule);

// The rule's page, in Markdown.
const char *rule_page(RuleId rule);

// The paragraph under the page's title, on one line. The caller frees it.
char *rule_summary(RuleId rule);
