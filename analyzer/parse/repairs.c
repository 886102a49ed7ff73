// A repair keeps the length of each line and the place of every name and number, so that findings and fixes
// still fit the file on disk.
#include "analyzer/parse/repairs.h"

#include "analyzer/parse/errors.h"
#include "analyzer/parse/invocation.h"

#include <string.h>

typedef struct {
    const char *message; // A glob for the error that calls for it.
    const char *pattern; // Each group that matches is replaced, and padded with spaces.
    const char *replacements[2];
    bool at_error; // Only where the error points; otherwise all through its file.
} Repair;

static const Repair repairs[] = {
    // Visual Studio formats a launch as `kernel << <grid, block >> > (...)`.
    {"*expected*",
     "(?<!operator)(?<!operator )(?<![< ]<)(<[ \\t]*<[ \\t]*<)(?!<)[^;]*?(>[ \\t]*>[ "
     "\\t]*>)(?=[\\s\\\\]*\\()",
     {"<<<", ">>>"},
     false},
    // No comma between two operands of inline PTX.
    {"expected ')'", "\"[=+]?[a-z]\" ?\\([^;\"]*?\\)([ \\t])(?=[ \\t]*\"[=+]?[a-z]\" ?\\()", {","}, false},
    {"string literal with user-defined suffix*", "extern( \"C\")(?=_)", {"\"C\""}, false},
    // nvcc reads the preprocessor's output afresh, so a macro can expand to a #pragma.
    {"expected*", "define[ \\t]+\\w+[ \\t]+(#[ \\t]*pragma[\\w \\t()]*)", {""}, false},
    // GCC lets `= {0}` clear an array of run-time length. Without it the contents are just unknown.
    {"variable-sized object may not be initialized",
     "[^;{=]*(= *\\{ *(?:0|0\\.0?f?|NULL|nullptr|false)? *\\})",
     {""},
     true},
};

static bool replace_group(GString *text, const GMatchInfo *match, int group, const char *replacement) {
    int start = 0, end = 0;
    g_match_info_fetch_pos(match, group, &start, &end);
    g_autofree char *padded = g_strdup_printf("%-*s", end - start, replacement);
    if (strncmp(text->str + start, padded, (size_t)(end - start)) == 0) return false;
    g_string_overwrite(text, (size_t)start, padded);
    return true;
}

static bool apply(const Repair *repair, GString *text, unsigned offset) {
    g_autoptr(GRegex) regex =
        g_regex_new(repair->pattern, G_REGEX_RAW, repair->at_error ? G_REGEX_MATCH_ANCHORED : 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool changed = false;
    g_regex_match_full(regex, text->str, (gssize)text->len, repair->at_error ? (int)offset : 0, 0, &match,
                       NULL);
    while (g_match_info_matches(match)) {
        for (int group = 1; group < g_match_info_get_match_count(match); group++)
            changed |= replace_group(text, match, group, repair->replacements[group - 1]);
        if (repair->at_error) break;
        g_match_info_next(match, NULL);
    }
    return changed;
}

static bool repair_file(GHashTable *repaired, CXTranslationUnit translation, const Repair *repair,
                        CXFile file, unsigned offset) {
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    GString *earlier = g_hash_table_lookup(repaired, path);
    if (earlier) return apply(repair, earlier, offset);
    size_t length = 0;
    const char *contents = clang_getFileContents(translation, file, &length);
    g_autoptr(GString) text = g_string_new_len(contents, (gssize)length);
    if (!contents || !apply(repair, text, offset)) return false;
    g_hash_table_insert(repaired, g_steal_pointer(&path), g_steal_pointer(&text));
    return true;
}

typedef struct {
    GHashTable *repaired;
    CXTranslationUnit translation;
    CXFile linted;
    bool changed;
} CircleSearch;

static void break_circle(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    static const Repair drop_include = {NULL, "([ \\t]*#[^\\r\\n]*[\">])", {""}, true};
    CircleSearch *search = data;
    if (!depth || !clang_File_isEqual(file, search->linted)) return;
    CXFile includer = NULL;
    unsigned column = 0, offset = 0;
    clang_getExpansionLocation(stack[0], &includer, NULL, &column, &offset);
    if (includer)
        search->changed |= repair_file(search->repaired, search->translation, &drop_include, includer,
                                       offset - (column - 1));
}

// Clang ignores `#pragma once` in the file that it starts from, so a header that its own includes come back
// to would be read twice.
static bool honour_pragma_once(GHashTable *repaired, CXTranslationUnit translation) {
    g_autofree char *path = take_clang_string(clang_getTranslationUnitSpelling(translation));
    CircleSearch search = {repaired, translation, clang_getFile(translation, path), false};
    size_t length = 0;
    const char *text = search.linted ? clang_getFileContents(translation, search.linted, &length) : NULL;
    if (text && g_strstr_len(text, (gssize)length, "#pragma once"))
        clang_getInclusions(translation, break_circle, &search);
    return search.changed;
}

bool repairs_apply(GHashTable *repaired, CXTranslationUnit translation, const GArray *errors) {
    if (!errors_first(errors, ERROR_IN_USER_CODE)) return false;
    bool changed = honour_pragma_once(repaired, translation);
    for (size_t i = 0; i < G_N_ELEMENTS(repairs); i++) {
        g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
        for (guint j = 0; j < errors->len; j++) {
            const ParseError *error = &g_array_index(errors, ParseError, j);
            if (error->kind != ERROR_IN_USER_CODE ||
                !g_pattern_match_simple(repairs[i].message, error->message))
                continue;
            CXFile file = NULL;
            unsigned offset = 0;
            clang_getSpellingLocation(error->location, &file, NULL, NULL, &offset);
            if (file && (repairs[i].at_error || g_hash_table_add(searched, file)))
                changed |= repair_file(repaired, translation, &repairs[i], file, offset);
        }
    }
    return changed;
}
