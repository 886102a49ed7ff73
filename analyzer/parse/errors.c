// Sorts clang's errors. libclang gives an error no identifier, so they are told apart by their text.
#include "analyzer/parse/errors.h"

#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/globs.h"
#include "analyzer/parse/invocation.h"

#include <string.h>

// Clang objects to these but builds the whole tree, so nothing goes unanalysed.
static const char *const harmless_messages[] = {
    // PTX, checked against the host's processor.
    "invalid * constraint '*' in asm", "invalid * size for constraint '*'", "*unsupported inline asm*",
    "value '*' out of range for constraint '*'", "invalid operand for inline asm constraint*",
    // Every function counts as being on both sides.
    "reference to __*__ * in __*__ function",
    "__host__ __device__ function '*' cannot overload __host__ function*",
    "__host__ __device__ function 'operator *' cannot overload *", "*'global'*attributes are not compatible",
    // __shared__ is spelled with thread_local, and nvcc ignores it on a parameter or a member.
    "thread-local storage is not supported for the current target",
    "'thread_local' is only allowed on variable declarations",
    "invalid storage class specifier in function declarator",
    // An attribute or a qualifier out of place.
    "an attribute list cannot appear here", "'*' attribute cannot be applied to *",
    "'*' attribute only applies to *", "*are not allowed on non-static local variables",
    "restrict requires a pointer or reference*",
    // Slips from which clang recovers with the tree that was meant.
    "use 'template' keyword to treat *", "missing 'typename' prior to *",
    "call to function '*' that is neither visible in the template definition *", "cannot jump from *",
    "extra qualification on member *", "pasting formed '*', an invalid preprocessing token",
    "default initialization of an object of const type *",
    "expected a for, while, or do-while loop to follow '#pragma *",
    // Each name that it would have brought in is an error of its own.
    "expected namespace name",
    // Clang finds the file all the same.
    "'*' file not found with <angled> *", NULL};

static const char *const failed_lookups[] = {
    "use of undeclared identifier*", "unknown type name*", "no member named*",    "no type named*",
    "unknown template name*",        "no template named*", "no matching * for *", NULL};

static const char *const cxx20_messages[] = {"unknown type name 'concept'",
                                             "unknown type name 'requires'",
                                             "unknown type name 'consteval'",
                                             "unknown type name 'constinit'",
                                             "unknown type name 'char8_t'",
                                             "*identifier 'requires'",
                                             "'auto' not allowed in function prototype",
                                             "*before C++20*",
                                             "*is a C++20*",
                                             "no * named 'span' in namespace 'std'*",
                                             "no * named 'ranges' in namespace 'std'*",
                                             "no * named 'views' in namespace 'std'*",
                                             "no * named 'numbers' in namespace 'std'*",
                                             "no * named 'bit_*' in namespace 'std'*",
                                             "no * named 'source_location' in namespace 'std'*",
                                             "no * named 'remove_cvref*' in namespace 'std'*",
                                             "no * named 'same_as' in namespace 'std'*",
                                             "no * named 'integral' in namespace 'std'*",
                                             "no * named 'floating_point' in namespace 'std'*",
                                             "no member named 'contains' in 'std::*",
                                             "no member named '*s_with' in 'std::*",
                                             NULL};

bool error_is_failed_lookup(const ParseError *error) {
    return matches_any(failed_lookups, error->message);
}

char *error_undeclared_name(const ParseError *error) {
    const char *quote = strchr(error->message, '\'');
    if (!quote || !error_is_failed_lookup(error) || g_str_has_prefix(error->message, "no matching"))
        return NULL;
    return g_strndup(quote + 1, strcspn(quote + 1, "'"));
}

bool error_suggests_cxx20(const ParseError *error) {
    return error->kind == ERROR_IN_USER_CODE && matches_any(cxx20_messages, error->message);
}

bool error_suggests_cxx14(const ParseError *error) {
    return g_regex_match_simple(
        "^reference to '(byte|size|data|empty|any|sample|reduce|apply|filesystem|gcd|clamp)' is ambiguous",
        error->message, G_REGEX_RAW, 0);
}

bool error_suggests_old_gpu(const ParseError *error) {
    return g_str_equal(error->message, "redefinition of 'atomicAdd'");
}

bool error_names_standard_library(const ParseError *error) {
    static const char *const names[] = {"* in namespace 'std'*", "* '*int*_t'*", "* 'FLT_*", "* 'DBL_*",
                                        NULL};
    return error_is_failed_lookup(error) && matches_any(names, error->message);
}

bool error_suggests_torch_macros(const ParseError *error) {
    static const char *const messages[] = {"*ambiguous*c10::Half*",         "*ambiguous*at::Half*",
                                           "*ambiguous*::BFloat16*",        "*::Half*ambiguous*",
                                           "*::BFloat16*ambiguous*",        "*conversion*__half*ambiguous*",
                                           "*ambiguous conversion*__half*", NULL};
    return matches_any(messages, error->message);
}

bool error_names_retired_api(const ParseError *error) {
    g_auto(GStrv) parts = g_strsplit(error->message, "'", 3);
    if (!error_is_failed_lookup(error) || g_strv_length(parts) < 3) return false;
    static const char *const shapes[] = {" %s(", "struct %s ", "#define %s ", "#define %s("};
    for (unsigned i = 0; i < embedded_header_count; i++) {
        if (strcmp(embedded_headers[i].Filename, EMBEDDED_ROOT "/retired.h") != 0) continue;
        for (size_t j = 0; j < G_N_ELEMENTS(shapes); j++) {
            g_autoptr(GString) declaration = g_string_new(shapes[j]);
            g_string_replace(declaration, "%s", parts[1], 1);
            if (strstr(embedded_headers[i].Contents, declaration->str)) return true;
        }
    }
    return false;
}

const ParseError *errors_first(const GArray *errors, ParseErrorKind kind) {
    for (guint i = 0; i < errors->len; i++)
        if (g_array_index(errors, ParseError, i).kind == kind) return &g_array_index(errors, ParseError, i);
    return NULL;
}

guint errors_count(const GArray *errors, ParseErrorKind kind) {
    guint count = 0;
    for (guint i = 0; i < errors->len; i++) count += g_array_index(errors, ParseError, i).kind == kind;
    return count;
}

// nvcc at most warns of a `#pragma unroll` that it can't honour, and clang keeps the loop.
static bool is_in_pragma(const ParseError *error) {
    CXFile file = NULL;
    unsigned column = 0, offset = 0;
    clang_getExpansionLocation(error->location, &file, NULL, &column, &offset);
    if (!file || clang_Location_isInSystemHeader(error->location)) return false;
    const char *line = clang_getFileContents(error->translation, file, NULL);
    if (!line) return false;
    line += offset - (column - 1);
    line += strspn(line, " \t");
    return *line == '#' && strncmp(line + 1 + strspn(line + 1, " \t"), "pragma", strlen("pragma")) == 0;
}

// A precompiled header has no function bodies, so what only they instantiate must not count without one
// either. The analysis never enters them.
static bool is_reached_only_by_library(CXDiagnostic diagnostic) {
    static const char *const requests[] = {"in instantiation of function template specialization *",
                                           "in instantiation of member function *", NULL};
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        g_autofree char *message = take_clang_string(clang_getDiagnosticSpelling(note));
        if (matches_any(requests, message) &&
            clang_Location_isInSystemHeader(clang_getDiagnosticLocation(note)))
            return true;
    }
    return false;
}

static void clear_error(void *error) {
    g_free(((ParseError *)error)->message);
}

GArray *errors_collect(CXTranslationUnit translation) {
    GArray *errors = g_array_new(FALSE, FALSE, sizeof(ParseError));
    g_array_set_clear_func(errors, clear_error);
    unsigned count = clang_getNumDiagnostics(translation);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(translation, i);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error) continue;
        g_autofree char *message = take_clang_string(clang_getDiagnosticSpelling(diagnostic));
        if (matches_any(harmless_messages, message)) continue;
        ParseError error = {ERROR_IN_USER_CODE, clang_getDiagnosticLocation(diagnostic), translation, NULL,
                            i};
        if (is_in_pragma(&error)) continue;
        if (g_pattern_match_simple("'*' file not found", message)) {
            error.kind = ERROR_MISSING_HEADER;
            error.message = g_strndup(message + 1, (size_t)(strrchr(message, '\'') - message - 1));
        } else {
            if (clang_Location_isInSystemHeader(error.location) || is_reached_only_by_library(diagnostic))
                error.kind = ERROR_IN_SYSTEM_HEADER;
            error.message = g_steal_pointer(&message);
        }
        g_array_append_val(errors, error);
    }
    return errors;
}

bool has_read_stand_in(const GPtrArray *files, const char *stand_in) {
    g_autofree char *path = g_strconcat(EMBEDDED_ROOT "/stand-in/", stand_in, NULL);
    return g_ptr_array_find_with_equal_func((GPtrArray *)files, path, g_str_equal, NULL);
}
