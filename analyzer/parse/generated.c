#include "analyzer/parse/generated.h"

#include "analyzer/disk/tree.h"
#include "analyzer/parse/dialect.h"
#include "analyzer/parse/overlay.h"

#include <string.h>

// The groups are the directive, the macro, and its parameters and value.
#define SETTING                                                                                              \
    "^[ \\t]*#[ \\t]*(cmakedefine01|cmakedefine|mesondefine|define|undef)[ \\t]+(\\w+)([^\\r\\n]*)"
#define COMMENT_OR_STRING "//[^\\n]*|(?s:/\\*.*?(?:\\*/|\\z))|\"(?:\\\\.|[^\"\\\\\\n])*+\""
#define PLACEHOLDER "@\\w+@|\\$\\{\\w+\\}"

static bool has_placeholder(const char *text) {
    return g_regex_match_simple("(?:" COMMENT_OR_STRING ")(*SKIP)(*FAIL)|" PLACEHOLDER, text, G_REGEX_RAW, 0);
}

// CMake may put cmake/version.h.in at app/version.h, but it is not a missing library's version.h.
static bool may_make(const char *template_path, const char *name) {
    const char *slash = strchr(name, '/');
    if (!slash || *name == '.') return true;
    g_autofree char *folder = g_strndup(name, (size_t)(slash - name));
    g_autofree char *text = NULL;
    return strcasestr(template_path, folder) ||
           (g_file_get_contents(template_path, &text, NULL, NULL) && strcasestr(text, folder));
}

// A project may have one template for CMake and one for Autoconf, side by side. `linted` may be NULL; else
// only its folder and those above count.
static const char *only_folder_s_template(const GPtrArray *templates, const char *name, const char *linted) {
    const char *only = NULL;
    g_autofree char *its_folder = NULL;
    for (guint i = 0; i < templates->len; i++) {
        const char *path = templates->pdata[i];
        g_autofree char *folder = g_strndup(path, (size_t)(strrchr(path, '/') + 1 - path));
        if ((linted && !g_str_has_prefix(linted, folder)) || !may_make(path, name)) continue;
        if (only && !g_str_equal(folder, its_folder)) return NULL;
        if (only) continue;
        only = path;
        its_folder = g_steal_pointer(&folder);
    }
    return only;
}

const char *generated_template(const ParseOptions *options, const char *name) {
    g_autoptr(GPtrArray) templates = tree_templates_of(options->header_tree, name);
    g_autofree char *linted = g_canonicalize_filename(options->path, NULL);
    const char *only = only_folder_s_template(templates, name, NULL);
    return only ? only : only_folder_s_template(templates, name, linted);
}

// A macro whose value the build supplies becomes a call of itself. That is an error wherever the value is
// needed, even in an #if, where a plain name would count as 0.
static gboolean respell_setting(const GMatchInfo *match, GString *result, void *options) {
    g_autofree char *line = g_match_info_fetch(match, 0);
    g_autofree char *directive = g_match_info_fetch(match, 1);
    g_autofree char *macro = g_match_info_fetch(match, 2);
    g_autofree char *value = g_match_info_fetch(match, 3);
    const bool is_off = g_str_equal(directive, "cmakedefine") || g_str_equal(directive, "mesondefine");
    // What is left of the line may open a comment, or go on in the next one.
    if (is_off || is_settled_by_flag(options, macro))
        g_string_append_printf(result, "#pragma left_out %s", has_placeholder(value) ? "" : value);
    else if (g_str_equal(directive, "cmakedefine01"))
        g_string_append_printf(result, "#define %s 0%s", macro, value);
    else if (has_placeholder(value) && *value != '(')
        g_string_append_printf(result, "#define %s %s()", macro, macro);
    else
        g_string_append(result, line);
    return FALSE;
}

GBytes *generated_text(const ParseOptions *options, const char *template_path) {
    GBytes *overlaid = overlay_text(options->overlay, template_path);
    g_autofree char *template =
        overlaid ? g_strndup(g_bytes_get_data(overlaid, NULL), g_bytes_get_size(overlaid)) : NULL;
    if (!template && !g_file_get_contents(template_path, &template, NULL, NULL)) return NULL;
    g_autoptr(GRegex) setting = g_regex_new(SETTING, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(setting, template, -1, 0, 0, respell_setting, (void *)options, NULL);
    return text && !has_placeholder(text) ? g_bytes_new(text, strlen(text)) : NULL;
}
