#include "driver/plan/settings_file.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/flags/command.h"
#include "driver/flags/typography.h"
#include "driver/plan/exclusion.h"
#include "driver/sources.h"

#include <yaml.h>

typedef struct {
    Settings *settings;
    const char *path;
    GHashTable *keys_set; // Those that take one value, and have been given it.
    yaml_document_t document;
    size_t line; // Of the node read last, for errors.
} Reader;

static const yaml_node_t *node_at(Reader *reader, int index) {
    const yaml_node_t *node = yaml_document_get_node(&reader->document, index);
    reader->line = node->start_mark.line + 1;
    return node;
}

// For what is wrong but was never refused, so that a project's settings go on working.
static void warn(const Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void warn(const Reader *reader, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    tell("warning", "%s:%zu: %s", reader->path, reader->line, message);
}

static const char *scalar(const yaml_node_t *node, GError **error) {
    if (node->type == YAML_SCALAR_NODE) return (const char *)node->data.scalar.value;
    fail(error, "expected a single value");
    return NULL;
}

// libyaml leaves the core schema's nulls to its caller.
static bool is_blank(const yaml_node_t *node) {
    static const char *const nulls[] = {"~", "null", "Null", "NULL", NULL};
    if (node->type != YAML_SCALAR_NODE) return false;
    return node->data.scalar.length == 0 || g_str_equal(node->tag, YAML_NULL_TAG) ||
           (node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && g_strv_contains(nulls, scalar(node, NULL)));
}

// Tools that rewrite YAML turn on and off into true and false.
static bool read_switch(const char *text, bool *is_on) {
    *is_on = g_ascii_strcasecmp(text, "on") == 0 || g_ascii_strcasecmp(text, "true") == 0;
    return *is_on || g_ascii_strcasecmp(text, "off") == 0 || g_ascii_strcasecmp(text, "false") == 0;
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

typedef bool TextReader(Reader *reader, const char *text, GError **error);

static bool read_text(Reader *reader, const yaml_node_t *node, TextReader *read_one, GError **error) {
    const char *text = scalar(node, error);
    return text && (is_blank(node) || read_one(reader, text, error));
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
    const yaml_node_t *node = node_at(reader, value);
    if (is_blank(node)) {
        warn(reader, "'%s' has no level, so it stays as it was", glob);
        return true;
    }
    const char *level = scalar(node, error);
    if (!level) return false;
    RuleChoice choice = {.enabled = true};
    choice.overrides_severity = severity_from_name(level, &choice.severity);
    if (!choice.overrides_severity && !read_switch(level, &choice.enabled))
        return fail_unknown(error, "level", level, levels);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        if (matched[rule]) reader->settings->rules[rule] = choice;
    return true;
}

static bool read_version(G_GNUC_UNUSED Reader *reader, const char *text, GError **error) {
    return g_str_equal(text, "1") ||
           fail(error, "this cudalint reads version 1 of the settings, not '%s'", text);
}

static bool read_exclusion(Reader *reader, const char *text, GError **error) {
    if (*text == '!') return fail(error, "'%s': an exclusion can't be negated", text);
    g_ptr_array_add(reader->settings->exclusions, exclusion_new(reader->settings->folder, text));
    return true;
}

// A word with no dash may be the value of the flag before it, or the compiler's name.
static void warn_if_no_flag(const Reader *reader, const char *word) {
    const GPtrArray *flags = reader->settings->flags;
    bool follows_flag = flags->len > 0 && *(const char *)flags->pdata[flags->len - 1] == '-';
    const char *slip = typographic_slip_in(word);
    if (!slip && *word != '-' && *word != '@' && !follows_flag && !is_compiler_or_launcher(word))
        slip = "it has no '-'";
    if (slip) warn(reader, "'%s' is not read as a flag: %s", word, slip);
}

static bool read_flags(Reader *reader, const char *text, GError **error) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, error)) return false;
    for (char **word = words; *word; word++) {
        warn_if_no_flag(reader, *word);
        g_ptr_array_add(reader->settings->flags, g_strdup(*word));
    }
    return true;
}

static bool read_baseline(Reader *reader, const char *text, G_GNUC_UNUSED GError **error) {
    g_free(reader->settings->baseline);
    reader->settings->baseline = path_absolute(reader->settings->folder, text);
    return true;
}

static bool read_fail_on(Reader *reader, const char *text, GError **error) {
    return fail_on_parse(text, "fail-on", &reader->settings->fail_on, error);
}

static bool read_requirement(Reader *reader, const char *text, GError **error) {
    return requirement_parse(text, "require", &reader->settings->requirement, error);
}

static bool read_truth(const char *text, bool *truth, GError **error) {
    static const char *const values[] = {"true", "false", NULL};
    return read_switch(text, truth) || fail_unknown(error, "value", text, values);
}

static bool read_thorough(Reader *reader, const char *text, GError **error) {
    return read_truth(text, &reader->settings->is_thorough, error);
}

static bool read_allow_partial(Reader *reader, const char *text, GError **error) {
    return read_truth(text, &reader->settings->allows_partial, error);
}

static bool read_setting(Reader *reader, const char *key, int value, GError **error) {
    static const char *const keys[] = {"version", "rules",   "exclude",  "flags",         "baseline",
                                       "fail-on", "require", "thorough", "allow-partial", NULL};
    if (!g_strv_contains(keys, key)) return fail_unknown(error, "key", key, keys);
    const yaml_node_t *node = node_at(reader, value);
    if (g_str_equal(key, "version")) return read_text(reader, node, read_version, error);
    if (g_str_equal(key, "rules")) return read_mapping(reader, node, read_rule, error);
    if (g_str_equal(key, "exclude")) return read_list(reader, node, read_exclusion, error);
    if (g_str_equal(key, "flags")) return read_list(reader, node, read_flags, error);
    if (!is_blank(node) && !g_hash_table_add(reader->keys_set, (char *)key))
        warn(reader, "'%s' is set again, so its earlier value is not used", key);
    if (g_str_equal(key, "baseline")) return read_text(reader, node, read_baseline, error);
    if (g_str_equal(key, "require")) return read_text(reader, node, read_requirement, error);
    if (g_str_equal(key, "thorough")) return read_text(reader, node, read_thorough, error);
    if (g_str_equal(key, "allow-partial")) return read_text(reader, node, read_allow_partial, error);
    return read_text(reader, node, read_fail_on, error);
}

// libyaml's own words for the two commonest slips don't say what to change.
static const char *hint_for(const yaml_parser_t *parser, const char *text) {
    if (strstr(parser->problem, "alias") || (parser->context && strstr(parser->context, "alias")))
        return "; quote a glob that opens with '*'";
    return strstr(text, "\n\t") ? "; indent with spaces, not tabs" : "";
}

static void warn_of_further_documents(Reader *reader, yaml_parser_t *parser) {
    bool has_more = true, has_text = false;
    while (has_more && !has_text) {
        yaml_document_t document;
        if (!yaml_parser_load(parser, &document)) {
            reader->line = parser->problem_mark.line + 1;
            has_text = true;
            break;
        }
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        has_more = root != NULL;
        has_text = root && !is_blank(root);
        reader->line = document.start_mark.line + 1;
        yaml_document_delete(&document);
    }
    if (has_text)
        warn(reader, "only the first YAML document is read; remove the '---' or '...' that ends it");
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
        if (valid) warn_of_further_documents(reader, &parser);
    } else {
        reader->line = parser.problem_mark.line + 1;
        fail(error, "not valid YAML: %s%s", parser.problem, hint_for(&parser, text));
    }
    yaml_parser_delete(&parser);
    return valid;
}

bool settings_read_file(Settings *settings, const char *path, GError **error) {
    g_autoptr(SourceText) text = source_text_read(path, error);
    if (!text) {
        g_prefix_error(error, "cannot read the settings %s: ", path);
        return false;
    }
    g_autofree char *valid_text = g_utf8_make_valid(text->bytes, -1); // A comment may be Latin-1.
    g_autoptr(GHashTable) keys_set = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {.settings = settings, .path = path, .keys_set = keys_set, .line = 1};
    if (read_document(&reader, valid_text, error)) return true;
    g_prefix_error(error, "%s:%zu: ", path, reader.line);
    return false;
}
