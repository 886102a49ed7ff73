#include "analyzer/parse/members.h"

#include <string.h>

static bool is_record(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_ClassTemplate;
}

static enum CXChildVisitResult find_more_than_numbers(CXCursor member, G_GNUC_UNUSED CXCursor parent,
                                                      G_GNUC_UNUSED CXClientData data) {
    const enum CXTypeKind type = clang_getCanonicalType(clang_getCursorType(member)).kind;
    const bool is_found =
        member.kind == CXCursor_FieldDecl
            ? !clang_isInvalidDeclaration(member) && (type == CXType_Pointer || type == CXType_Record)
            : member.kind == CXCursor_CXXMethod || member.kind == CXCursor_Destructor;
    return is_found ? CXChildVisit_Break : CXChildVisit_Continue;
}

// A struct of numbers alone may be copied as so many bytes, where a wrong size would make a false overrun.
static bool is_in_class_of_free_layout(const ParseError *error) {
    CXCursor around = clang_getCursor(error->translation, error->location);
    if (around.kind == CXCursor_FieldDecl) around = clang_getCursorSemanticParent(around);
    return is_record(around) && clang_visitChildren(around, find_more_than_numbers, NULL);
}

static bool opens_declaration(const char *text, size_t offset) {
    if (offset == 0 || strchr(";{}\r\n", text[offset - 1])) return true;
    return text[offset - 1] == ':' && text[offset] != ':' && (offset < 2 || text[offset - 2] != ':');
}

size_t member_type_length(const ParseError *error, const char *text, size_t offset, size_t *start) {
    if (!error_is_failed_lookup(error) || !is_in_class_of_free_layout(error)) return 0;
    for (*start = offset; !opens_declaration(text, *start);) --*start;
    g_autoptr(GRegex) member =
        g_regex_new("^(?![ \\t]*(?:typedef|using|static|friend|constexpr)\\b)"
                    "((?:[\\w:*& \\t]|<[^;()\\r\\n]*>)+?)(?<=[ \\t*&>])\\w+[ \\t]*[;,=[{]",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int length = 0;
    const gssize line_length = (gssize)strcspn(text + *start, "\r\n");
    if (g_regex_match_full(member, text + *start, line_length, 0, 0, &match, NULL))
        g_match_info_fetch_pos(match, 1, NULL, &length);
    return *start + (size_t)length > offset ? (size_t)length : 0;
}
