// What is known of each rule apart from its check: its name, its defaults and its page.
#pragma once

#include "rules/finding.h"

#include <stdbool.h>

const char *rule_name(RuleId rule);
Severity rule_usual_severity(RuleId rule);
bool rule_is_on_by_default(RuleId rule);

// False if no rule in rules.def has this name.
bool rule_from_name(const char *name, RuleId *rule);

// The rule's page, in Markdown.
const char *rule_page(RuleId rule);

// The paragraph under the page's title, on one line. The caller frees it.
char *rule_summary(RuleId rule);
