// Copies the conditionals, macros and system includes of a file and its project headers into one header, up
// to the last system include. Clang evaluates it, so no condition is judged here. The text names no project
// file and holds no code, so it outlives most edits and serves every file that starts the same way.
#include "analyzer/parse/prefix.h"

#include "analyzer/parse/project_headers.h"
#include "analyzer/parse/sought.h"

#include <string.h>

enum { DEEPEST_INCLUDE = 200, LONGEST_PREFIX = 8 << 20, MOST_VISITS = 50000 };

// Defined once the prefix meets something that it can't follow. Later headers are left to the real parse.
#define LOST "__cudalint_lost"

// The real parse skips the prefix's headers, so it would miss what they do to a macro of the project's. Such
// macros are marked final, and changing one is an error within a header.
// A push and a pop would not do, as some of the toolkit's headers leave a push of their own open.
#define REFUSE_MACRO_CHANGES "#pragma clang diagnostic error \"-Wfinal-macro\"\n"
#define ALLOW_MACRO_CHANGES "#pragma clang diagnostic ignored \"-Wfinal-macro\"\n"

// The error then has a note on the earlier definition, which tells prefix_blame.c the header.
#define REFUSE_REDEFINITION "#pragma clang diagnostic error \"-Wmacro-redefined\"\n"

// CUDA's prelude has these. Leaving them out lets more files share a prefix.
static const char *const prelude_headers[] = {"assert.h",
                                              "cassert",
                                              "cmath",
                                              "cstdlib",
                                              "ctype.h",
                                              "cuda_runtime.h",
                                              "cuda_runtime_api.h",
                                              "device_launch_parameters.h",
                                              "limits.h",
                                              "math.h",
                                              "stddef.h",
                                              "stdio.h",
                                              "stdlib.h",
                                              "string.h",
                                              "time.h"};

// How far the text, and the lists that its ending is made from, had come.
typedef struct {
    size_t length;
    guint open_conditionals, changed_macros, tested_macros;
} Progress;

typedef struct {
    const Dialect *dialect;
    GString *text;
    GHashTable *included;      // Header to the branch that last took it in.
    GArray *branches;          // Of guint: the open conditional branches, from the outermost.
    GPtrArray *changed_macros; // One entry for each push_macro.
    GPtrArray *tested_macros;
    guint branch_count, open_conditionals, depth, visits;
    size_t limit;
    Progress at_last_include;
} Prefix;

static void copy_file(Prefix *prefix, const char *path, const GArray *directives, bool in_braces);

static bool is_named(const Directive *directive, const char *name) {
    return strcmp(directive->name, name) == 0;
}

static guint current_branch(const Prefix *prefix) {
    return g_array_index(prefix->branches, guint, prefix->branches->len - 1);
}

static void open_branch(Prefix *prefix) {
    prefix->branch_count++;
    g_array_append_val(prefix->branches, prefix->branch_count);
}

static void close_branch(Prefix *prefix) {
    g_array_set_size(prefix->branches, prefix->branches->len - 1);
}

// True if `header` is certain to have been included by now; otherwise notes that it is from here on.
static bool is_repeat(Prefix *prefix, const char *header) {
    const guint *branch = g_hash_table_lookup(prefix->included, header);
    for (guint i = 0; branch && i < prefix->branches->len; i++)
        if (g_array_index(prefix->branches, guint, i) == *branch) return true;
    guint current = current_branch(prefix);
    g_hash_table_insert(prefix->included, g_strdup(header), g_memdup2(&current, sizeof current));
    return false;
}

static void copy_line(Prefix *prefix, const Directive *directive) {
    g_string_append_printf(prefix->text, "#%s %s\n", directive->name, directive->rest);
}

static void copy_macro_change(Prefix *prefix, const Directive *directive) {
    char *macro = g_strndup(directive->rest, word_length(directive->rest));
    g_ptr_array_add(prefix->changed_macros, macro);
    g_string_append_printf(prefix->text, "#pragma push_macro(\"%s\")\n", macro);
    g_string_append_printf(prefix->text, "#undef %s\n#define %s\n#pragma clang final(%s)\n#undef %s\n", macro,
                           macro, macro, macro);
    copy_line(prefix, directive);
}

// The real parse sees every header of the prefix from its first line. Notes the macros that a condition
// finds undefined here, so that the ending can tell whether a later header would change its outcome.
static void note_tested_macros(Prefix *prefix, const char *condition) {
    for (const char *at = condition; *at; at += MAX(1, word_length(at))) {
        if (!g_ascii_isalpha(*at) && *at != '_') continue;
        g_autofree char *macro = g_strndup(at, word_length(at));
        static const char *const operators[] = {"defined", "and", "or", "not", "not_eq", "xor", NULL};
        if (g_strv_contains(operators, macro)) continue;
        g_autofree char *key = g_strconcat("?", macro, NULL);
        if (is_repeat(prefix, key)) continue;
        g_string_append_printf(prefix->text, "#ifndef %s\n#define __cudalint_unset_%s\n#endif\n", macro,
                               macro);
        g_ptr_array_add(prefix->tested_macros, g_steal_pointer(&macro));
    }
}

static void copy_system_include(Prefix *prefix, const char *name) {
    if (is_repeat(prefix, name)) return;
    g_string_append_printf(prefix->text, "#if !defined(" LOST ") && __has_include(<%s>)\n", name);
    g_string_append_printf(prefix->text,
                           REFUSE_MACRO_CHANGES "#include <%s>\n" ALLOW_MACRO_CHANGES "#endif\n", name);
    if (prefix->text->len > prefix->limit) return;
    prefix->at_last_include = (Progress){prefix->text->len, prefix->open_conditionals,
                                         prefix->changed_macros->len, prefix->tested_macros->len};
}

static void lose_track(Prefix *prefix) {
    g_string_append(prefix->text, "#define " LOST "\n");
}

static void follow_include(Prefix *prefix, const char *name, const char *beside, bool in_braces) {
    g_autofree char *path = project_header_find(prefix->dialect, name, beside);
    if (!path) {
        // A header included in a namespace means something else outside it.
        if (!in_braces) copy_system_include(prefix, name);
        return;
    }
    bool within_limits = prefix->depth < DEEPEST_INCLUDE && prefix->text->len < LONGEST_PREFIX &&
                         prefix->visits++ < MOST_VISITS;
    const GArray *directives = within_limits ? project_header_directives(prefix->dialect, path) : NULL;
    if (directives)
        copy_file(prefix, path, directives, in_braces);
    else
        lose_track(prefix);
}

static void copy_include(Prefix *prefix, const Directive *directive, const char *includer, bool in_braces) {
    g_autofree char *name = directive_header(directive);
    if (!name) {
        lose_track(prefix);
        return;
    }
    g_autofree char *folder = *directive->rest == '"' ? g_path_get_dirname(includer) : NULL;
    follow_include(prefix, name, folder, in_braces || directive->in_braces);
}

static bool has_pragma_once(const GArray *directives) {
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        if (is_named(directive, "pragma") && strcmp(directive->rest, "once") == 0) return true;
    }
    return false;
}

static void copy_conditional(Prefix *prefix, const Directive *directive) {
    if (directive_opens_conditional(directive)) {
        note_tested_macros(prefix, directive->rest);
        prefix->open_conditionals++;
    } else {
        close_branch(prefix);
    }
    copy_line(prefix, directive);
    if (is_named(directive, "endif"))
        prefix->open_conditionals--;
    else
        open_branch(prefix);
}

// The conditions of the #elif lines that belong to the conditional opened at `first`.
static void note_later_conditions(Prefix *prefix, const Directive *first, const Directive *end) {
    guint depth = 1;
    for (const Directive *directive = first + 1; directive < end && depth; directive++) {
        if (directive_opens_conditional(directive)) depth++;
        if (is_named(directive, "endif")) depth--;
        if (depth == 1 && g_str_has_prefix(directive->name, "elif"))
            note_tested_macros(prefix, directive->rest);
    }
}

// The prefix doesn't lie in the file's folder, and copies no pragma that bears on later headers.
static bool is_beyond_a_prefix(const Directive *directive) {
    return probes_beside_its_file(directive) ||
           (is_named(directive, "pragma") &&
            (g_str_has_prefix(directive->rest, "pack") || g_str_has_prefix(directive->rest, "pop_macro")));
}

static void copy_directives(Prefix *prefix, const char *path, const Directive *first, const Directive *end,
                            bool in_braces) {
    guint outer = prefix->open_conditionals;
    for (const Directive *directive = first; directive < end; directive++) {
        bool continues = g_str_has_prefix(directive->name, "el") || is_named(directive, "endif");
        if (is_beyond_a_prefix(directive)) lose_track(prefix);
        if (directive_opens_conditional(directive)) note_later_conditions(prefix, directive, end);
        if (directive_opens_conditional(directive) || (continues && prefix->open_conditionals > outer))
            copy_conditional(prefix, directive);
        else if (is_named(directive, "define") || is_named(directive, "undef"))
            copy_macro_change(prefix, directive);
        else if (g_str_has_prefix(directive->name, "include") || is_named(directive, "import"))
            copy_include(prefix, directive, path, in_braces);
    }
    while (prefix->open_conditionals > outer) copy_conditional(prefix, &(Directive){"endif", "", false});
}

static void copy_file(Prefix *prefix, const char *path, const GArray *directives, bool in_braces) {
    if (!directives->len) return;
    bool guarded = directives_have_include_guard(directives), once = has_pragma_once(directives);
    if ((guarded || once) && is_repeat(prefix, path)) return;

    // A guard opens no branch: past it, the file's contents have been read either here or before.
    const Directive *first = &g_array_index(directives, Directive, 0), *end = first + directives->len;
    bool needs_guard = once && !guarded && prefix->branch_count > 1;
    if (guarded) {
        copy_line(prefix, first++);
        end--;
    } else if (needs_guard) {
        g_autofree char *name = g_path_get_basename(path);
        guint tag = g_str_hash(name) + directives->len;
        g_string_append_printf(prefix->text, "#ifndef __cudalint_once_%x\n#define __cudalint_once_%x\n", tag,
                               tag);
    }
    prefix->open_conditionals += guarded || needs_guard;
    prefix->depth++;
    copy_directives(prefix, path, first, end, in_braces);
    prefix->depth--;
    prefix->open_conditionals -= guarded || needs_guard;
    if (guarded || needs_guard) g_string_append(prefix->text, "#endif\n");
}

// Cuts the text after the last system include, and undoes the project's macros for the real parse.
static void write_ending(Prefix *prefix) {
    Progress last = prefix->at_last_include;
    g_string_truncate(prefix->text, last.length);
    for (guint i = 0; i < last.open_conditionals; i++) g_string_append(prefix->text, "#endif\n");
    for (guint i = 0; i < last.changed_macros; i++)
        g_string_append_printf(prefix->text, "#pragma pop_macro(\"%s\")\n",
                               (const char *)prefix->changed_macros->pdata[i]);
    for (guint i = 0; i < last.tested_macros; i++) {
        const char *macro = prefix->tested_macros->pdata[i];
        g_string_append_printf(prefix->text, "#if defined(__cudalint_unset_%s) && defined(%s)\n", macro,
                               macro);
        g_string_append(prefix->text, "#error tested before the header that defines it\n");
        g_string_append_printf(prefix->text, REFUSE_REDEFINITION "#define %s __cudalint_tested\n#endif\n",
                               macro);
    }
}

char *prefix_build(const Dialect *dialect, const char *path, const char *text, size_t length, size_t limit) {
    g_autoptr(GHashTable) included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) changed_macros = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tested_macros = g_ptr_array_new_with_free_func(g_free);
    Prefix prefix = {.dialect = dialect,
                     .text = g_string_new(NULL),
                     .included = included,
                     .branches = branches,
                     .changed_macros = changed_macros,
                     .tested_macros = tested_macros,
                     .limit = limit};
    open_branch(&prefix);
    for (size_t i = 0; dialect->kind == SOURCE_CUDA && i < G_N_ELEMENTS(prelude_headers); i++)
        is_repeat(&prefix, prelude_headers[i]);

    for (guint i = 0; i < dialect->forced->len; i++)
        follow_include(&prefix, dialect->forced->pdata[i], ".", false);
    g_autoptr(GArray) directives = directives_scan(text, length);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    copy_file(&prefix, absolute, directives, false);
    write_ending(&prefix);
    return g_string_free(prefix.text, prefix.text->len == 0);
}
