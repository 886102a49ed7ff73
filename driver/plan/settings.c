#include "driver/plan/settings.h"

#include "driver/error.h"
#include "driver/plan/exclusion.h"
#include "rules/rule.h"

#include <fnmatch.h>

bool rules_matching(const char *glob, bool matched[RULE_COUNT], GError **error) {
    const char *names[RULE_COUNT + 1] = {0};
    bool any = false;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        names[rule] = rule_name(rule);
        matched[rule] = fnmatch(glob, names[rule], 0) == 0;
        any |= matched[rule];
    }
    return any || fail_unknown(error, "rule", glob, names);
}

void settings_free(Settings *settings) {
    if (!settings) return;
    g_free(settings->folder);
    g_ptr_array_unref(settings->exclusions);
    g_ptr_array_unref(settings->flags);
    g_free(settings->baseline);
    g_free(settings);
}

bool settings_exclude(const Settings *settings, const char *path) {
    for (guint i = 0; i < settings->exclusions->len; i++)
        if (exclusion_matches(settings->exclusions->pdata[i], path)) return true;
    return false;
}

bool settings_want_advice(const Settings *settings) {
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (settings->rules[rule].enabled && g_str_has_prefix(rule_name(rule), "slow-")) return true;
    return false;
}
