#include "analyzer/parse/header_order.h"

#include "analyzer/parse/errors.h"
#include "analyzer/parse/invocation.h"

typedef struct {
    const Dialect *dialect;
    GHashTable *met;       // Of CXFile.
    CXSourceLocation last; // The last #include of the user's that brings in a system header.
} Includes;

static enum CXChildVisitResult note_include(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, void *data) {
    Includes *includes = data;
    if (cursor.kind != CXCursor_InclusionDirective) return CXChildVisit_Continue;
    CXFile file = clang_getIncludedFile(cursor);
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (!file || clang_Location_isInSystemHeader(location) || !g_hash_table_add(includes->met, file))
        return CXChildVisit_Continue;
    g_autofree char *name = take_clang_string(clang_getFileName(file));
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    if (!g_hash_table_contains(includes->dialect->scanned, path)) includes->last = location;
    return CXChildVisit_Continue;
}

// libclang's own test crashes on a null location.
static bool surely_precedes(CXSourceLocation first, CXSourceLocation second) {
    const CXSourceLocation none = clang_getNullLocation();
    return !clang_equalLocations(first, none) && !clang_equalLocations(second, none) &&
           clang_isBeforeInTranslationUnit(first, second);
}

// Code beyond the last include sees the same headers in either order. This spares half-typed code a second
// parse, which with Thrust or PyTorch takes many seconds.
static bool has_error_before_last_include(CXTranslationUnit translation, const GArray *errors,
                                          const Dialect *dialect) {
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    Includes includes = {dialect, met, clang_getNullLocation()};
    clang_visitChildren(clang_getTranslationUnitCursor(translation), note_include, &includes);
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind == ERROR_IN_USER_CODE && !surely_precedes(includes.last, error->location))
            return true;
    }
    return false;
}

// System headers read ahead of their place can clash with the user's names, but can't take a name away.
bool errors_may_come_of_order(CXTranslationUnit translation, const GArray *errors, const Dialect *dialect) {
    const ParseError *error = errors_first(errors, ERROR_IN_USER_CODE);
    const ParseError *missing = errors_first(errors, ERROR_MISSING_HEADER);
    return error && !error_is_failed_lookup(error) && !error_suggests_torch_macros(error) &&
           !(missing && missing->translation) && // Else a stand-in was read.
           has_error_before_last_include(translation, errors, dialect);
}
