// A repair keeps the length of each line and the place of every name and number, so that findings and fixes
// still fit the file on disk.
#include "analyzer/parse/repairs.h"

#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/globs.h"
#include "analyzer/parse/invocation.h"
#include "analyzer/parse/members.h"
#include "analyzer/parse/specializations.h"

#include <string.h>

typedef enum { IN_FILE, IN_LINE, UP_TO_ERROR, FROM_ERROR, FROM_LINE } Scope;

typedef struct {
    const char *message; // A glob for the error that calls for it.
    Scope scope;
    const char *pattern;
    const char *replacements[2]; // For each group. A %s stands for the group's own text.
} Repair;

#define DEPENDENT_TEMPLATE "::\\s*(\\w+)\\s*<(?!\\s*<)[^;()]*>\\s*\\("
#define BRACES "(\\{[^{}\\r\\n]*\\})"
#define ASSIGNS_BRACES_TO(type) "use of overloaded operator '=' is ambiguous*'" type "'* and 'void')"
#define NEEDS_EXPRESSION "template argument for non-type template parameter must be*"
// The groups are the pack and the name in `template <class...> class Name`.
#define TYPE_PACK "<\\s*((?:class|typename) *\\.\\.\\.)\\s*>\\s*(?:class|typename)\\s+(\\w+)"
#define NEXT_USE_OF_NAME "(?:(?!\\b\\2\\b)[^@])*+\\2\\s*"
#define TYPES_WITH(commas) "<(?:[^<>,.]+,){" commas "}[^<>,.]+>"
#define TYPE_PACK_USED_WITH(commas) "^[^\\r\\n]*?" TYPE_PACK "(?=" NEXT_USE_OF_NAME TYPES_WITH(commas) ")"
#define PTX_OPERAND "\"[=+]?[a-z]\" ?\\("

static const Repair repairs[] = {
    // Visual Studio formats a launch as `kernel << <grid, block >> > (...)`.
    {"*expected*",
     IN_FILE,
     "(?<!operator)(?<!operator )(?<![< ]<)(<[ \\t]*<[ \\t]*<)(?!<)[^;]*?(>[ \\t]*>[ "
     "\\t]*>)(?=[\\s\\\\]*\\()",
     {"<<<", ">>>"}},
    // A grid or a block in braces.
    {"expected expression", IN_FILE, "<<<\\s*" BRACES, {"dim3%s"}},
    {"expected expression", IN_FILE, "<<<(?:(?!>>>)[^;])*?,\\s*" BRACES "(?=\\s*(?:,|>>>))", {"dim3%s"}},
    {"a type specifier is required*", IN_LINE, "^(main)(?=\\s*\\()", {"int %s"}},
    // No comma between two operands of inline PTX.
    {"expected ')'", IN_FILE, PTX_OPERAND "[^;\"]*?\\)[\\s\\\\]*([ \\t])(?=" PTX_OPERAND ")", {","}},
    {"string literal with user-defined suffix*", IN_FILE, "extern( \"C\")(?=_)", {"\"C\""}},
    // nvcc reads the preprocessor's output afresh, so a macro can expand to a #pragma.
    {"expected*", IN_FILE, "define[ \\t]+\\w+[ \\t]+(#[ \\t]*pragma[\\w \\t()]*)", {""}},
    // GCC lets `= {0}` clear an array of run-time length. Without it the contents are just unknown.
    {"variable-sized object may not be initialized",
     FROM_ERROR,
     "^[^;{=]*(= *\\{ *(?:0|0\\.0?f?|NULL|nullptr|false)? *\\})",
     {""}},
    // nvcc builds the pair from `pair = {a, b}`, where clang can't choose between it and its raw form.
    {ASSIGNS_BRACES_TO("__half2"), FROM_ERROR, "^=\\s*" BRACES, {"__half2%s"}},
    {ASSIGNS_BRACES_TO("__nv_bfloat162"), FROM_ERROR, "^=\\s*" BRACES, {"__nv_bfloat162%s"}},
    // nvcc finds out by itself that `Sums<N>::run<M>(...)` calls a template.
    {"reference to overloaded function could not be resolved*", IN_LINE, DEPENDENT_TEMPLATE, {"template %s"}},
    {"missing 'template' keyword*", IN_LINE, DEPENDENT_TEMPLATE, {"template %s"}},
    {"expected *", IN_LINE, DEPENDENT_TEMPLATE, {"template %s"}},
    // nvcc lets a template's definition repeat its parameters after the name.
    {"function template partial specialization is not allowed",
     FROM_ERROR,
     "^[\\w:]*\\s*(<[\\w \\t,]*>)(?=\\s*\\()",
     {""}},
    // nvcc takes `this->` before a static constant in a constant expression.
    {"* is not a constant expression", IN_LINE, "\\b(this->)", {""}},
    // nvcc lets `template <class...> class` stand for a template whose later parameters are values with
    // defaults.
    {NEEDS_EXPRESSION, FROM_LINE, TYPE_PACK_USED_WITH("0"), {"class", "%s"}},
    {NEEDS_EXPRESSION, FROM_LINE, TYPE_PACK_USED_WITH("1"), {"class, class", "%s"}},
    {NEEDS_EXPRESSION, FROM_LINE, TYPE_PACK_USED_WITH("2"), {"class, class, class", "%s"}},
    // nvcc lets a program define its own, where the prelude has one of the same value.
    {"redefinition of 'warpSize'*", IN_LINE, "^([\\w \\t]*\\bwarpSize *= *32[uU]? *;)", {""}},
    // nvcc lets a template keep the linkage of its first declaration.
    {"static declaration of * follows non-static declaration", IN_LINE, "\\b(static)\\b(?=[^;{(]*\\()", {""}},
    // GCC counts the offset from a `void *` in bytes.
    {"arithmetic on a pointer to void",
     UP_TO_ERROR,
     "(?<![.>$\\w])([A-Za-z_]\\w*)(?=\\s*[+-][^=+-]$)",
     {"((char *)%s)"}},
};

// Takes ownership of `text`.
static GString *keep(GHashTable *repaired, const char *path, GString *text) {
    g_hash_table_insert(repaired, g_strdup(path), text);
    return text;
}

// A new macro with a name of `length` characters, or NULL if no name is that short.
static char *define_macro(GHashTable *repaired, const char *expansion, size_t length) {
    GString *macros = g_hash_table_lookup(repaired, REPAIR_MACROS);
    if (!macros)
        macros = keep(
            repaired, REPAIR_MACROS,
            g_string_new("#pragma clang system_header\n#include \"" EMBEDDED_ROOT "/unknown_type.h\"\n"));
    for (unsigned number = 0;; number++) {
        g_autofree char *name =
            length == 1 && !number ? g_strdup("$") : g_strdup_printf("$%0*x", (int)length - 1, number);
        if (strlen(name) > length) return NULL;
        g_autofree char *start = g_strdup_printf("#define %s ", name);
        g_autofree char *definition = g_strconcat(start, expansion, "\n", NULL);
        if (!strstr(macros->str, start)) g_string_append(macros, definition);
        if (strstr(macros->str, definition)) return g_steal_pointer(&name);
    }
}

// A shorter replacement is padded with spaces, and a longer one goes into a macro.
static bool replace(GHashTable *repaired, char *old, int length, const char *replacement) {
    g_autofree char *own_text = g_strndup(old, length);
    g_autoptr(GString) wanted = g_string_new(replacement);
    g_string_replace(wanted, "%s", own_text, 1);
    g_autofree char *fitted = wanted->len > (size_t)length ? define_macro(repaired, wanted->str, length)
                                                           : g_strdup_printf("%-*s", length, wanted->str);
    if (!fitted || strcmp(fitted, own_text) == 0) return false;
    memcpy(old, fitted, length);
    return true;
}

static bool apply(GHashTable *repaired, const Repair *repair, GString *text, size_t offset) {
    size_t start = offset, end = text->len;
    while (repair->scope != FROM_ERROR && start && !strchr("\r\n", text->str[start - 1])) start--;
    if (repair->scope == IN_FILE) start = 0;
    if (repair->scope == IN_LINE) end = offset + strcspn(text->str + offset, "\r\n");
    // With the character at the error and the next, which tell + from += and ++.
    if (repair->scope == UP_TO_ERROR) end = MIN(offset + 2, text->len);

    g_autoptr(GRegex) regex = g_regex_new(repair->pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    char *subject = text->str + start;
    bool changed = false;
    g_regex_match_full(regex, subject, (gssize)(end - start), 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        for (int group = 1; group < g_match_info_get_match_count(match); group++) {
            int from = 0, to = 0;
            g_match_info_fetch_pos(match, group, &from, &to);
            changed |= replace(repaired, subject + from, to - from, repair->replacements[group - 1]);
        }
    }
    return changed;
}

// The copy of a file that repairs go into; NULL if it can't be repaired.
static GString *text_of_file(GHashTable *repaired, CXTranslationUnit translation, CXFile file) {
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    if (g_str_has_prefix(path, EMBEDDED_ROOT)) return NULL;
    GString *text = g_hash_table_lookup(repaired, path);
    if (text) return text;
    size_t length = 0;
    const char *contents = clang_getFileContents(translation, file, &length);
    return contents ? keep(repaired, path, g_string_new_len(contents, (gssize)length)) : NULL;
}

static bool repair_file(GHashTable *repaired, CXTranslationUnit translation, const Repair *repair,
                        CXFile file, unsigned offset) {
    GString *text = text_of_file(repaired, translation, file);
    return text && offset <= text->len && apply(repaired, repair, text, offset);
}

// The piece becomes a macro's name, and a space that parts it from what follows.
static bool respell(GHashTable *repaired, CXTranslationUnit translation, Respelling piece) {
    GString *text = piece.length > 1 ? text_of_file(repaired, translation, piece.file) : NULL;
    if (!text) return false;
    char *old = text->str + piece.offset;
    // Another error may have led to it already.
    if (memcmp(old, clang_getFileContents(translation, piece.file, NULL) + piece.offset, piece.length) != 0)
        return false;
    g_autofree char *own_text = g_strndup(old, piece.length);
    g_autoptr(GString) wanted = g_string_new(piece.replacement);
    g_string_replace(wanted, "%s", own_text, 1);
    g_autofree char *macro = define_macro(repaired, wanted->str, piece.length - 1);
    if (!macro) return false;
    memcpy(old, macro, piece.length - 1);
    old[piece.length - 1] = ' ';
    return true;
}

static bool respell_specializations(GHashTable *repaired, const GArray *errors) {
    static const char *const messages[] = {"no function template matches *", "explicit instantiation of *",
                                           NULL};
    bool changed = false;
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (!matches_any(messages, error->message)) continue;
        g_autoptr(GArray) pieces = specialization_respellings(error);
        for (guint j = 0; j < pieces->len; j++)
            changed |= respell(repaired, error->translation, g_array_index(pieces, Respelling, j));
    }
    return changed;
}

static bool respell_member(GHashTable *repaired, const ParseError *error) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(error->location, &file, NULL, NULL, &offset);
    const char *parsed = file ? clang_getFileContents(error->translation, file, NULL) : NULL;
    size_t start = 0;
    const size_t length = parsed ? member_type_length(error, parsed, offset, &start) : 0;
    return respell(repaired, error->translation, (Respelling){file, start, length, UNKNOWN_TYPE});
}

// Only a missing header explains an unknown type, and keeps the file partial once the error is gone.
static bool respell_members(GHashTable *repaired, const GArray *errors) {
    bool changed = false;
    for (guint i = 0; i < errors->len && errors_first(errors, ERROR_MISSING_HEADER); i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind == ERROR_IN_USER_CODE) changed |= respell_member(repaired, error);
    }
    return changed;
}

bool repairs_hide_types(GHashTable *repaired) {
    const GString *macros = g_hash_table_lookup(repaired, REPAIR_MACROS);
    return macros && strstr(macros->str, UNKNOWN_TYPE);
}

typedef struct {
    GHashTable *repaired;
    CXTranslationUnit translation;
    CXFile linted;
    bool changed;
} CircleSearch;

static void break_circle(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    static const Repair drop_include = {NULL, IN_LINE, "(#.*[\">])", {""}};
    CircleSearch *search = data;
    if (!depth || !clang_File_isEqual(file, search->linted)) return;
    CXFile includer = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(stack[0], &includer, NULL, NULL, &offset);
    if (includer)
        search->changed |=
            repair_file(search->repaired, search->translation, &drop_include, includer, offset);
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
    changed |= respell_members(repaired, errors);
    changed |= respell_specializations(repaired, errors);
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
            if (file && (repairs[i].scope != IN_FILE || g_hash_table_add(searched, file)))
                changed |= repair_file(repaired, translation, &repairs[i], file, offset);
        }
    }
    return changed;
}
