#include "rules/rule.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *name;
    Severity severity;
    bool on_by_default;
} RuleRow;

static const RuleRow rows[] = {
#define RULE(id, name, severity, on) [RULE_##id] = {name, severity, on},
#include "rules/rules.def"
#undef RULE
    [RULE_unused_suppression] = {"unused-suppression", SEVERITY_WARNING, false},
};

static const char *const pages[] = {
#include "rule_pages.inc"
    [RULE_unused_suppression] = "# unused-suppression\n\nA suppression comment silences no finding.\n",
};

const char *rule_name(RuleId rule) {
    return rows[rule].name;
}

Severity rule_usual_severity(RuleId rule) {
    return rows[rule].severity;
}

bool rule_is_on_by_default(RuleId rule) {
    return rows[rule].on_by_default;
}

bool rule_from_name(const char *name, RuleId *rule) {
    for (RuleId candidate = 0; candidate < RULE_COUNT; candidate++) {
        if (g_strcmp0(rows[candidate].name, name) != 0) continue;
        *rule = candidate;
        return true;
    }
    return false;
}

const char *rule_page(RuleId rule) {
    return pages[rule];
}

char *rule_summary(RuleId rule) {
    g_auto(GStrv) paragraphs = g_strsplit(pages[rule], "\n\n", 3);
    if (g_strv_length(paragraphs) < 2) return g_strdup("");
    return g_strstrip(g_strdelimit(g_strdup(paragraphs[1]), "\n", ' '));
}
