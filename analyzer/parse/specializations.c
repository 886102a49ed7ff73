#include "analyzer/parse/specializations.h"

#include "analyzer/parse/invocation.h"

#include <string.h>

typedef enum { SPACE_HOST = 1, SPACE_DEVICE = 2, SPACE_GLOBAL = 4 } Space;

static enum CXChildVisitResult note_space(CXCursor child, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    unsigned *spaces = data;
    if (child.kind == CXCursor_CUDAHostAttr) *spaces |= SPACE_HOST;
    if (child.kind == CXCursor_CUDADeviceAttr) *spaces |= SPACE_DEVICE;
    if (child.kind == CXCursor_CUDAGlobalAttr) *spaces |= SPACE_GLOBAL;
    return CXChildVisit_Continue;
}

static unsigned spaces_of(CXCursor function) {
    unsigned spaces = 0;
    clang_visitChildren(function, note_space, &spaces);
    return spaces;
}

// The one template that would fit but for its attributes, or a null cursor.
static CXCursor primary_template(const ParseError *error) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(clang_getDiagnostic(error->translation, error->index));
    CXCursor primary = clang_getNullCursor();
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        g_autofree char *message = take_clang_string(clang_getDiagnosticSpelling(note));
        if (!strstr(message, "target attributes do not match")) continue;
        if (!clang_Cursor_isNull(primary)) return clang_getNullCursor();
        primary = clang_getCursor(error->translation, clang_getDiagnosticLocation(note));
    }
    return primary;
}

// The piece is the last `template <...>` before the function's name, which must be on one line; or the
// `template` of an explicit instantiation.
static void add_spaces(GArray *respellings, CXTranslationUnit translation, CXSourceLocation name,
                       unsigned spaces) {
    static const char *const replacements[] = {[SPACE_HOST] = "%s __host__",
                                               [SPACE_DEVICE] = "%s __device__",
                                               [SPACE_HOST | SPACE_DEVICE] = "%s __host__ __device__",
                                               [SPACE_GLOBAL] = "%s __global__"};
    if (spaces == 0 || spaces > SPACE_GLOBAL || clang_Location_isInSystemHeader(name)) return;
    CXFile file = NULL;
    unsigned end = 0;
    clang_getSpellingLocation(name, &file, NULL, NULL, &end);
    const char *text = file ? clang_getFileContents(translation, file, NULL) : NULL;
    if (!text) return;
    unsigned offset = end;
    while (offset > 0 && !strchr(";{}", text[offset - 1])) offset--;
    g_autoptr(GRegex) head =
        g_regex_new("\\b(template(?: *(<(?:[^<>/\\r\\n]++|(?2))*>)|\\b(?!\\s*<)))(?!.*\\btemplate\\b)",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(head, text + offset, end - offset, 0, 0, &match, NULL)) return;
    int from = 0, to = 0;
    g_match_info_fetch_pos(match, 1, &from, &to);
    const Respelling respelling = {file, offset + from, to - from, replacements[spaces]};
    g_array_append_val(respellings, respelling);
}

GArray *specialization_respellings(const ParseError *error) {
    GArray *respellings = g_array_new(FALSE, FALSE, sizeof(Respelling));
    const CXCursor primary = primary_template(error);
    if (clang_Cursor_isNull(primary)) return respellings;
    if (g_str_has_prefix(error->message,
                         "explicit instantiation")) { // It has no cursor, and no code of its own.
        add_spaces(respellings, error->translation, error->location, spaces_of(primary));
        return respellings;
    }
    const CXCursor specialization = clang_getCursor(error->translation, error->location);
    const unsigned general = spaces_of(primary), own = spaces_of(specialization);
    // A specialisation with none has its template's. Otherwise only __host__ may be added, or the rules would
    // take host code for device code.
    if (own != 0 && (general ^ own) != SPACE_HOST) return respellings;
    add_spaces(respellings, error->translation, error->location, general & ~own);
    add_spaces(respellings, error->translation, clang_getCursorLocation(primary), own & ~general);
    return respellings;
}
