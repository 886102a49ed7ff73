// Sorts clang's errors. libclang gives an error no identifier, so they are told apart by their text.
#include "analyzer/parse/errors.h"

#include "analyzer/parse/dialect.h"

#include <string.h>

// Clang objects to these, builds the tree all the same, and nvcc accepts the code or a rule reports it.
static const char *const harmless_messages[] = {
    // PTX, checked against the host's processor.
    "invalid * constraint '*' in asm",
    "invalid * size for constraint '*'",
    "*unsupported inline asm*",
    "value '*' out of range for constraint '*'",
    "invalid operand for inline asm constraint*",
    // Every function counts as being on both sides.
    "reference to __*__ * in __*__ function",
    "__host__ __device__ function 'operator *' cannot overload *",
    // __shared__ is spelled with thread_local.
    "thread-local storage is not supported for the current target",
};

static bool is_harmless(const char *message) {
    for (size_t i = 0; i < G_N_ELEMENTS(harmless_messages); i++)
        if (g_pattern_match_simple(harmless_messages[i], message)) return true;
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
        if (is_harmless(message)) continue;
        ParseError error = {ERROR_IN_USER_CODE, clang_getDiagnosticLocation(diagnostic), NULL};
        if (g_pattern_match_simple("'*' file not found", message))
            error.kind = ERROR_MISSING_HEADER;
        else if (clang_Location_isInSystemHeader(error.location))
            error.kind = ERROR_IN_SYSTEM_HEADER;
        error.message = g_steal_pointer(&message);
        g_array_append_val(errors, error);
    }
    return errors;
}

char *errors_describe(const GArray *errors, const char *main_path, gboolean has_toolkit) {
    (void)main_path;
    (void)has_toolkit;
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind == ERROR_IN_SYSTEM_HEADER) continue;
        CXFile file = NULL;
        unsigned line = 0;
        clang_getExpansionLocation(error->location, &file, &line, NULL, NULL);
        g_autofree char *path = take_clang_string(clang_getFileName(file));
        return g_strdup_printf("%s:%u: %s", path, line, error->message);
    }
    return NULL;
}
