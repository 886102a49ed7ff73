// Words the reason that a file is partial. A missing header goes first, if it may explain the other errors.
#include "analyzer/parse/reason.h"

#include "analyzer/disk/installed.h"
#include "analyzer/disk/nearby.h"
#include "analyzer/disk/tree.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/globs.h"
#include "analyzer/parse/guards.h"
#include "analyzer/parse/invocation.h"
#include "analyzer/parse/libraries.h"

#include <string.h>

#define TORCH_REMEDY                                                                                         \
    "the stand-in for PyTorch lacks it, so install PyTorch for CUDA, or add its include folders with -- -I " \
    "DIR"

enum { MOST_CANDIDATES_NAMED = 8 };

static const char *const cxx_library_headers[] = {"new",     "cmath",    "cstdlib",    "type_traits",
                                                  "stdio.h", "string.h", "features.h", NULL};

// Code leans on its own headers more than on a library's.
const ParseError *reason_missing_header(const GArray *errors) {
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind == ERROR_MISSING_HEADER && error->translation && !library_of(error->message))
            return error;
    }
    return errors_first(errors, ERROR_MISSING_HEADER);
}

static char *choice_among(const GPtrArray *paths) {
    GString *remedy = g_string_new(NULL);
    g_string_printf(remedy, "%u of the project's fit (", paths->len);
    for (guint i = 0; i < MIN(paths->len, MOST_CANDIDATES_NAMED); i++)
        g_string_append_printf(remedy, "%s%s", i > 0 ? ", " : "", (const char *)paths->pdata[i]);
    if (paths->len > MOST_CANDIDATES_NAMED) g_string_append(remedy, ", ...");
    return g_string_free(g_string_append(remedy, "), so choose one with -- -I DIR"), FALSE);
}

// NULL if there is no better advice than to name its folder.
static char *header_remedy(const char *header, const Surroundings *surroundings) {
    if (matches_any(cxx_library_headers, header))
        return g_strdup(
            "install the C and C++ libraries' headers, with 'apt install g++' or 'dnf install gcc-c++'");
    const Library *library = library_of(header);
    if (library_is_pytorch(library)) return g_strdup(TORCH_REMEDY);
    const char *tree = surroundings->header_tree;
    const GPtrArray *fitting = tree ? tree_headers_fitting(tree, header) : NULL;
    if (fitting && fitting->len > 1) return choice_among(fitting);
    g_autofree char *folder = library ? NULL : find_nearby(header, surroundings->linted_path);
    if (folder) return g_strdup_printf("add -- -I %s", folder);
    if (library)
        return g_strdup_printf("install %s's headers, or add their folder with -- -I DIR", library->name);
    g_autoptr(GPtrArray) templates = tree ? tree_templates_of(tree, header) : NULL;
    if (templates && templates->len == 1)
        return g_strdup_printf("the build makes it from %s, so configure the build and give its folder to -p",
                               (const char *)templates->pdata[0]);
    if (!surroundings->has_toolkit && is_toolkit_header(header))
        return g_strdup("name a CUDA toolkit with --cuda-path DIR, or add its folder with -- -I DIR");
    return NULL;
}

static char *undeclared_macro(const ParseError *error) {
    g_autoptr(GRegex) message = g_regex_new(
        "^(?:use of undeclared identifier|function-like macro) '([A-Z][A-Z0-9_]+)'", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(message, error->message, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static gboolean is_lacked_by_stand_in(const void *path, G_GNUC_UNUSED const void *unused) {
    static const char *const forwarders[] = {FOUND_HEADERS "/ATen/*", FOUND_HEADERS "/c10/*",
                                             FOUND_HEADERS "/torch/*", FOUND_HEADERS "/THC/*", NULL};
    return matches_any(forwarders, path);
}

static bool may_need_real_torch(const ParseError *error, const Attempt *parse) {
    static const char *const names[] = {"*'at'*", "*'at::*", "*'c10*",    "*'torch*", "*'pybind11*",
                                        "*'AT_*", "*'C10_*", "*'TORCH_*", NULL};
    return error_is_failed_lookup(error) && has_read_stand_in(parse->files, "torch/stand_in/macros.h") &&
           (matches_any(names, error->message) ||
            g_ptr_array_find_with_equal_func(parse->files, NULL, is_lacked_by_stand_in, NULL));
}

static char *error_remedy(const ParseError *error, const Attempt *parse, bool has_toolkit) {
    if (may_need_real_torch(error, parse)) return g_strdup(TORCH_REMEDY);
    if (error_suggests_cxx20(error)) return g_strdup("if this is C++20, add -- -std=c++20");
    g_autofree char *macro = undeclared_macro(error);
    if (macro) return g_strdup_printf("if the build defines it, add -- -D%s=VALUE", macro);
    if (!has_toolkit && error_is_failed_lookup(error))
        return g_strdup("if the toolkit declares it, name one with --cuda-path DIR");
    if (error_is_failed_lookup(error))
        return g_strdup(
            "give the build's -D, -I and -include flags after --, or lint the file that includes this one");
    return g_strdup("if nvcc accepts it, give the build's -D, -I and -std flags after --, or use -p");
}

// With a colon and a space; empty outside the user's code.
static char *place_of(CXSourceLocation location) {
    CXFile file = NULL;
    unsigned line = 0;
    clang_getExpansionLocation(location, &file, &line, NULL, NULL);
    if (!file || clang_Location_isInSystemHeader(location)) return g_strdup("");
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    return g_strdup_printf("%s:%u: ", path, line);
}

// Where a stand-in was read, no #include failed, so the first error shows what the file needs.
static char *opening_for(const ParseError *missing, const GArray *errors) {
    const ParseError *first = missing->translation ? NULL : errors_first(errors, ERROR_IN_USER_CODE);
    if (!first) return place_of(missing->location);
    g_autofree char *place = place_of(first->location);
    return g_strdup_printf("%s%s; ", place, first->message);
}

static Reason header_reason(const ParseError *error, const GArray *errors, const Surroundings *surroundings) {
    g_autofree char *place = opening_for(error, errors);
    g_autofree char *remedy = header_remedy(error->message, surroundings);
    return (Reason){g_strdup_printf("%sheader '%s' not found; %s", place, error->message,
                                    remedy ? remedy : "add its folder with -- -I DIR"),
                    g_strdup(remedy ? remedy : error->message)};
}

static char *guard_remedy(const ParseError *error, const GPtrArray *folders) {
    g_auto(Guard) guard = guard_find(error, folders);
    return guard.macro ? g_strdup_printf("%s declares it only if %s is defined, so add -- -D%s", guard.path,
                                         guard.macro, guard.macro)
                       : NULL;
}

static Reason error_reason(const ParseError *error, const Attempt *parse, bool has_toolkit) {
    g_autofree char *place = place_of(error->location);
    const guint count = errors_count(parse->errors, ERROR_IN_USER_CODE);
    g_autofree char *more = count > 1 ? g_strdup_printf(" (and %u more)", count - 1) : g_strdup("");
    g_autofree char *guard = guard_remedy(error, parse->folders);
    g_autofree char *remedy = guard ? g_strdup(guard) : error_remedy(error, parse, has_toolkit);
    return (Reason){g_strdup_printf("%s%s%s; %s", place, error->message, more, remedy),
                    g_strdup(guard ? guard : error->message)};
}

static bool may_be_from_missing_header(const GArray *errors, const char *name) {
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind == ERROR_MISSING_HEADER && library_may_declare(library_of(error->message), name))
            return true;
    }
    return false;
}

// The first undeclared macro that installing the missing libraries would not define, or NULL.
static const ParseError *macro_beyond_libraries(const GArray *errors) {
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        g_autofree char *macro = error->kind == ERROR_IN_USER_CODE ? undeclared_macro(error) : NULL;
        if (macro && !may_be_from_missing_header(errors, macro)) return error;
    }
    return NULL;
}

Reason reason_new(const Attempt *parse, const Surroundings *surroundings) {
    const ParseError *header = reason_missing_header(parse->errors);
    const ParseError *error =
        header ? macro_beyond_libraries(parse->errors) : errors_first(parse->errors, ERROR_IN_USER_CODE);
    if (!error) return header ? header_reason(header, parse->errors, surroundings) : (Reason){0};
    Reason reason = error_reason(error, parse, surroundings->has_toolkit);
    if (!header) return reason;
    g_autofree char *text = reason.text;
    reason.text = g_strdup_printf("%s; header '%s' is missing too", text, header->message);
    return reason;
}

void reason_clear(Reason *reason) {
    g_free(reason->text);
    g_free(reason->cause);
}
