#include "driver/plan/settings.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/plan/exclusion.h"
#include "driver/sources.h"
#include "rules/rule.h"

#include <fnmatch.h>
#include <yaml.h>

typedef struct {
    Settings *settings;
    yaml_document_t document;
    size_t line; // Of the node read last, for errors.
} Reader;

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

static const yaml_node_t *node_at(Reader *reader, int index) {
    const yaml_node_t *node = yaml_document_get_node(&reader->document, index);
    reader->line = node->start_mark.line + 1;
    return node;
}

static const char *scalar(const yaml_node_t *node, GError **error) {
    if (node->type == YAML_SCALAR_NODE) return (const char *)node->data.scalar.value;
    fail(error, "expected a single value");
    return NULL;
}

static bool is_blank(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE && node->data.scalar.length == 0;
}

typedef bool PairReader(Reader *reader, const char *key, int value, GError **error);

static bool read_mapping(Reader *reader, const yaml_node_t *node, PairReader *read_pair, GError **error) {
    if (is_blank(node)) return true;
    if (node->type != YAML_MAPPING_NODE) return fail(error, "expected lines of the form 'name: value'");
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        const char *key = scalar(node_at(reader, pair->key), error);
        if (!key || !read_pair(reader, key, pair->value, error)) return false;
    }
    return true;
}

typedef bool TextReader(Settings *settings, const char *text, GError **error);

static bool read_text(Reader *reader, const yaml_node_t *node, TextReader *read_one, GError **error) {
    const char *text = scalar(node, error);
    return text && (!*text || read_one(reader->settings, text, error));
}

static bool read_list(Reader *reader, const yaml_node_t *node, TextReader *read_one, GError **error) {
    if (node->type != YAML_SEQUENCE_NODE) return read_text(reader, node, read_one, error);
    for (const yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
         item++)
        if (!read_text(reader, node_at(reader, *item), read_one, error)) return false;
    return true;
}

static bool read_rule(Reader *reader, const char *glob, int value, GError **error) {
    static const char *const levels[] = {"on", "off", "error", "warning", "note", NULL};
    bool matched[RULE_COUNT];
    if (!rules_matching(glob, matched, error)) return false;
    const char *level = scalar(node_at(reader, value), error);
    if (!level) return false;
    // Tools that rewrite YAML turn on and off into true and false.
    RuleChoice choice = {.enabled = !g_str_equal(level, "off") && !g_str_equal(level, "false")};
    choice.overrides_severity = severity_from_name(level, &choice.severity);
    if (choice.enabled && !g_strv_contains(levels, level) && !g_str_equal(level, "true"))
        return fail_unknown(error, "level", level, levels);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (matched[rule]) reader->settings->rules[rule] = choice;
    return true;
}

static bool read_version(G_GNUC_UNUSED Settings *settings, const char *text, GError **error) {
    return g_str_equal(text, "1") ||
           fail(error, "this cudalint reads version 1 of the settings, not '%s'", text);
}

static bool read_exclusion(Settings *settings, const char *text, GError **error) {
    if (*text == '!') return fail(error, "'%s': an exclusion can't be negated", text);
    g_ptr_array_add(settings->exclusions, exclusion_new(settings->folder, text));
    return true;
}

static bool read_flags(Settings *settings, const char *text, GError **error) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, error)) return false;
    for (char **word = words; *word; word++) g_ptr_array_add(settings->flags, g_strdup(*word));
    return true;
}

static bool read_baseline(Settings *settings, const char *text, G_GNUC_UNUSED GError **error) {
    g_free(settings->baseline);
    settings->baseline = path_absolute(settings->folder, text);
    return true;
}

static bool read_fail_on(Settings *settings, const char *text, GError **error) {
    return fail_on_parse(text, "fail-on", &settings->fail_on, error);
}

static bool read_setting(Reader *reader, const char *key, int value, GError **error) {
    static const char *const keys[] = {"version", "rules", "exclude", "flags", "baseline", "fail-on", NULL};
    if (!g_strv_contains(keys, key)) return fail_unknown(error, "key", key, keys);
    const yaml_node_t *node = node_at(reader, value);
    if (g_str_equal(key, "version")) return read_text(reader, node, read_version, error);
    if (g_str_equal(key, "rules")) return read_mapping(reader, node, read_rule, error);
    if (g_str_equal(key, "exclude")) return read_list(reader, node, read_exclusion, error);
    if (g_str_equal(key, "flags")) return read_list(reader, node, read_flags, error);
    if (g_str_equal(key, "baseline")) return read_text(reader, node, read_baseline, error);
    return read_text(reader, node, read_fail_on, error);
}

// libyaml's own words for the two commonest slips don't say what to change.
static const char *hint_for(const yaml_parser_t *parser, const char *text) {
    if (strstr(parser->problem, "alias") || (parser->context && strstr(parser->context, "alias")))
        return "; quote a glob that opens with '*'";
    return strstr(text, "\n\t") ? "; indent with spaces, not tabs" : "";
}

static bool read_document(Reader *reader, const char *text, GError **error) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool valid = yaml_parser_load(&parser, &reader->document);
    if (valid) {
        const yaml_node_t *root = yaml_document_get_root_node(&reader->document);
        valid = !root || read_mapping(reader, root, read_setting, error);
        yaml_document_delete(&reader->document);
    } else {
        reader->line = parser.problem_mark.line + 1;
        fail(error, "not valid YAML: %s%s", parser.problem, hint_for(&parser, text));
    }
    yaml_parser_delete(&parser);
    return valid;
}

static bool read_file(Settings *settings, const char *path, GError **error) {
    g_autoptr(SourceText) text = source_text_read(path, error);
    if (!text) {
        g_prefix_error(error, "cannot read the settings %s: ", path);
        return false;
    }
    g_autofree char *valid_text = g_utf8_make_valid(text->bytes, -1); // A comment may be Latin-1.
    Reader reader = {.settings = settings, .line = 1};
    if (read_document(&reader, valid_text, error)) return true;
    g_prefix_error(error, "%s:%zu: ", path, reader.line);
    return false;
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
    if ((path && !read_file(settings, path, error)) || !apply_options(settings, options, error)) return NULL;
    g_ptr_array_add(settings->flags, NULL);
    return g_steal_pointer(&settings);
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
