#include "analyzer/parse/prefix_blame.h"

#include "analyzer/parse/errors.h"

typedef struct {
    GHashTable *headers; // Of CXFile: those at fault.
    size_t offset;
} Blame;

// An error in the prefix's own text is about a macro, and its note shows the header that defined that.
static CXFile header_at_fault(CXTranslationUnit translation, const ParseError *error) {
    CXSourceLocation location = error->location;
    if (clang_Location_isFromMainFile(location)) {
        CXDiagnosticSet notes = clang_getChildDiagnostics(clang_getDiagnostic(translation, error->index));
        location = clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, 0));
    }
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    return file;
}

static void note_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    Blame *blame = data;
    if (!depth || !g_hash_table_contains(blame->headers, file) ||
        !clang_Location_isFromMainFile(stack[depth - 1]))
        return;
    unsigned offset = 0;
    clang_getExpansionLocation(stack[depth - 1], NULL, NULL, NULL, &offset);
    if (!blame->offset || offset < blame->offset) blame->offset = offset;
}

size_t prefix_first_blamed(CXTranslationUnit translation, const GArray *errors) {
    g_autoptr(GHashTable) headers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < errors->len; i++)
        g_hash_table_add(headers, header_at_fault(translation, &g_array_index(errors, ParseError, i)));
    Blame blame = {headers, 0};
    clang_getInclusions(translation, note_inclusion, &blame);
    return blame.offset;
}
