#include "driver/plan/settings_load.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/plan/exclusion.h"
#include "driver/plan/settings_file.h"

static void warn_of_twin(const char *folder, const char *path) {
    g_autofree char *twin = g_build_filename(folder, ".cudalint.yml", NULL);
    if (g_file_test(twin, G_FILE_TEST_EXISTS) && path_identity(twin) != path_identity(path))
        tell("warning", "%s is not read, as .cudalint.yaml is beside it", twin);
}

static bool switch_rules(Settings *settings, GStrv lists, bool enabled, GError **error) {
    g_autofree char *joined = lists ? g_strjoinv(",", lists) : g_strdup("");
    g_auto(GStrv) globs = g_strsplit(joined, ",", -1);
    for (char **glob = globs; *glob; glob++) {
        bool matched[RULE_COUNT];
        if (!rules_matching(g_strstrip(*glob), matched, error)) return false;
        for (RuleId rule = 0; rule < RULE_COUNT; rule++)
            if (matched[rule]) settings->rules[rule].enabled = enabled;
    }
    return true;
}

static bool apply_options(Settings *settings, const Options *options, GError **error) {
    const char *current_folder = path_identity(".");
    for (char **glob = options->exclude; glob && *glob; glob++)
        if (**glob) g_ptr_array_add(settings->exclusions, exclusion_new(current_folder, *glob));
    if (options->fail_on != FAIL_ON_UNSET) settings->fail_on = options->fail_on;
    if (options->requirement != REQUIRE_UNSET) settings->requirement = options->requirement;
    if (options->thorough || (settings->requirement == REQUIRE_PROVED && !options->compiler))
        settings->is_thorough = true;
    if (options->allow_partial || options->compiler) settings->allows_partial = true;
    if (options->select && !options->select[1] && !*options->select[0])
        return fail(error, "--select is empty, so no rule would be reported");
    if (options->baseline) {
        g_free(settings->baseline);
        settings->baseline = path_absolute(current_folder, options->baseline);
    }
    for (RuleId rule = 0; rule < RULE_COUNT && options->select; rule++) settings->rules[rule].enabled = false;
    return switch_rules(settings, options->select, true, error) &&
           switch_rules(settings, options->extend_select, true, error) &&
           switch_rules(settings, options->ignore, false, error);
}

Settings *settings_load(const char *path, const Options *options, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path ? path : ".");
    g_autoptr(Settings) settings = g_new(Settings, 1);
    *settings = (Settings){
        .folder = g_strdup(path_identity(folder)),
        .exclusions = g_ptr_array_new_with_free_func((GDestroyNotify)exclusion_free),
        .flags = g_ptr_array_new_with_free_func(g_free),
        .fail_on = options->compiler ? FAIL_ON_NEVER : FAIL_ON_WARNING,
    };
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        settings->rules[rule].enabled = rule_is_on_by_default(rule);
    if (path && !options->settings_file) warn_of_twin(folder, path);
    if ((path && !settings_read_file(settings, path, error)) || !apply_options(settings, options, error))
        return NULL;
    g_ptr_array_add(settings->flags, NULL);
    return g_steal_pointer(&settings);
}
