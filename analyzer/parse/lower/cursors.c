// libclang's cursors, strings and locations in the forms that the lowering wants.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static enum CXChildVisitResult append_child(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                            CXClientData list) {
    g_array_append_val((GArray *)list, cursor);
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult append_operand(CXCursor cursor, CXCursor parent, CXClientData list) {
    return clang_isExpression(cursor.kind) ? append_child(cursor, parent, list) : CXChildVisit_Continue;
}

static enum CXVisitorResult append_member(CXCursor cursor, CXClientData list) {
    g_array_append_val((GArray *)list, cursor);
    return CXVisit_Continue;
}

static Cursors keep(Lowering *lowering, const GArray *list) {
    return (Cursors){arena_copy(lowering->program->arena, list->data, list->len * sizeof(CXCursor)),
                     list->len};
}

static Cursors collect_children(Lowering *lowering, CXCursor cursor, CXCursorVisitor append) {
    g_autoptr(GArray) list = g_array_sized_new(false, false, sizeof(CXCursor), 4);
    clang_visitChildren(cursor, append, list);
    return keep(lowering, list);
}

static Cursors collect_members(Lowering *lowering, CXType type,
                               unsigned (*visit)(CXType, CXFieldVisitor, CXClientData)) {
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(CXCursor));
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Record) visit(type, append_member, list);
    return keep(lowering, list);
}

Cursors children_of(Lowering *lowering, CXCursor cursor) {
    return collect_children(lowering, cursor, append_child);
}
Cursors operands_of(Lowering *lowering, CXCursor cursor) {
    return collect_children(lowering, cursor, append_operand);
}
Cursors fields_of(Lowering *lowering, CXType type) {
    return collect_members(lowering, type, clang_Type_visitFields);
}
Cursors bases_of(Lowering *lowering, CXType type) {
    return collect_members(lowering, type, clang_visitCXXBaseClasses);
}
Cursors methods_of(Lowering *lowering, CXType type) {
    return collect_members(lowering, type, clang_visitCXXMethods);
}

// Before C++17 a temporary reaches its place through a copy that compilers leave out. libclang names no
// constructor for it.
static bool is_elidable_copy(CXCursor cursor) {
    return cursor.kind == CXCursor_CallExpr && clang_Cursor_getNumArguments(cursor) == 1 &&
           clang_Cursor_isNull(clang_getCursorReferenced(cursor)) &&
           plain_type_of(cursor).kind == CXType_Record &&
           same_class(plain_type_of(clang_Cursor_getArgument(cursor, 0)), plain_type_of(cursor));
}

CXCursor without_wrappers(Lowering *lowering, CXCursor cursor) {
    while (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr ||
           is_elidable_copy(cursor)) {
        const Cursors operands = operands_of(lowering, cursor);
        if (operands.count != 1) break;
        cursor = operands.at[0];
    }
    return cursor;
}

// A declaration's cursor holds its address, which is what clang_hashCursor hashes.
const void *cursor_key(CXCursor declaration) {
    return clang_getCanonicalCursor(declaration).data[0];
}

char *text_of(CXString string) {
    const char *text = clang_getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang_disposeString(string);
    return copy;
}

char *printed_declaration(CXCursor declaration) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    char *printed = text_of(clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return printed;
}

const char *spelling_of(CXCursor cursor) {
    g_autofree char *text = text_of(clang_getCursorSpelling(cursor));
    return g_intern_string(text);
}

// Cooperative groups keep their version in a namespace, `__v1`, that isn't inline.
static bool names_a_scope(CXCursor cursor) {
    if (cursor.kind == CXCursor_Namespace)
        return !clang_Cursor_isInlineNamespace(cursor) && !clang_Cursor_isAnonymous(cursor) &&
               !g_str_has_prefix(spelling_of(cursor), "__v");
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

const char *qualified_name_of(CXCursor cursor) {
    g_autoptr(GString) name = g_string_new(spelling_of(cursor));
    for (CXCursor scope = clang_getCursorSemanticParent(cursor); clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        if (names_a_scope(scope)) g_string_prepend(g_string_prepend(name, "::"), spelling_of(scope));
    return g_intern_string(name->str);
}

SourceRange range_between(Lowering *lowering, CXSourceLocation start, CXSourceLocation end) {
    CXFile file = NULL;
    CXFile end_file = NULL;
    SourceRange range = {0};
    clang_getFileLocation(start, &file, &range.line, &range.column, NULL);
    clang_getFileLocation(end, &end_file, &range.end_line, &range.end_column, NULL);
    if (!file) return (SourceRange){0};
    range.file = g_hash_table_lookup(lowering->file_names, file);
    if (!range.file) {
        g_autofree char *name = text_of(clang_getFileName(file));
        range.file = g_intern_string(name);
        g_hash_table_insert(lowering->file_names, file, (void *)range.file);
    }
    // Inside a macro the two ends can come from different arguments, in either order.
    if (end_file != file || range.end_line < range.line ||
        (range.end_line == range.line && range.end_column < range.column)) {
        range.end_line = range.line;
        range.end_column = range.column;
    }
    return range;
}

SourceRange range_of(Lowering *lowering, CXCursor cursor) {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const CXSourceLocation start =
        clang_isDeclaration(cursor.kind) ? clang_getCursorLocation(cursor) : clang_getRangeStart(extent);
    SourceRange range = range_between(lowering, start, clang_getRangeEnd(extent));
    if (clang_isDeclaration(cursor.kind)) {
        range.end_line = range.line;
        range.end_column = range.column + (uint32_t)strlen(spelling_of(cursor));
    }
    return range;
}

SourceRange whole_range_of(Lowering *lowering, CXCursor cursor) {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    return range_between(lowering, clang_getRangeStart(extent), clang_getRangeEnd(extent));
}

SourceRange range_over(SourceRange first, SourceRange last) {
    return (SourceRange){first.file, first.line, first.column, last.end_line, last.end_column};
}

static unsigned offset_at(CXTranslationUnit translation, CXFile file, unsigned line, unsigned column) {
    unsigned offset = 0;
    clang_getFileLocation(clang_getLocation(translation, file, line, column), NULL, NULL, NULL, &offset);
    return offset;
}

char *source_text(IrProgram *program, SourceRange range) {
    const Lowering *lowering = program->front_end_state;
    CXTranslationUnit translation = unit_translation(lowering->unit);
    CXFile file = clang_getFile(translation, range.file);
    size_t size = 0;
    const char *contents = file ? clang_getFileContents(translation, file, &size) : NULL;
    if (!contents) return NULL;
    const unsigned start = offset_at(translation, file, range.line, range.column);
    const unsigned end = offset_at(translation, file, range.end_line, range.end_column);
    return start < end && end <= size ? g_utf8_make_valid(contents + start, end - start) : NULL;
}

bool comes_from_macro(CXCursor cursor) {
    const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    unsigned spelled = 0;
    unsigned used = 0;
    clang_getSpellingLocation(start, NULL, NULL, NULL, &spelled);
    clang_getFileLocation(start, NULL, NULL, NULL, &used);
    return spelled != used;
}

typedef struct {
    enum CXCursorKind kind;
    const char *name; // Of an annotation.
    CXCursor found;
} AttributeSearch;

static enum CXChildVisitResult match_attribute(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                               CXClientData data) {
    AttributeSearch *search = data;
    if (cursor.kind == search->kind && (!search->name || strcmp(spelling_of(cursor), search->name) == 0))
        search->found = cursor;
    return CXChildVisit_Continue;
}

static CXCursor find_attribute(CXCursor declaration, enum CXCursorKind kind, const char *name) {
    AttributeSearch search = {kind, name, clang_getNullCursor()};
    // A template's attributes belong to the function inside it, but are visited all the same.
    if (declaration.kind == CXCursor_FunctionTemplate || clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, match_attribute, &search);
    return search.found;
}

CXCursor annotation_named(CXCursor declaration, const char *name) {
    return find_attribute(declaration, CXCursor_AnnotateAttr, name);
}

bool has_annotation(CXCursor declaration, const char *name) {
    return !clang_Cursor_isNull(annotation_named(declaration, name));
}

bool has_attribute(CXCursor declaration, enum CXCursorKind kind) {
    return !clang_Cursor_isNull(find_attribute(declaration, kind, NULL));
}

// A definition needn't repeat what its declaration says.
bool is_declared(CXCursor cursor, enum CXCursorKind attribute) {
    return has_attribute(cursor, attribute) || has_attribute(clang_getCanonicalCursor(cursor), attribute);
}

bool is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction;
}

const void *type_key(CXType type) {
    return clang_getCanonicalType(type).data[0];
}

CXType plain_type_of(CXCursor cursor) {
    const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    return is_reference(type) ? clang_getPointeeType(type) : type;
}

bool same_class(CXType a, CXType b) {
    return a.kind != CXType_Invalid && b.kind != CXType_Invalid &&
           type_key(clang_getUnqualifiedType(clang_getCanonicalType(a))) ==
               type_key(clang_getUnqualifiedType(clang_getCanonicalType(b)));
}

bool is_reference(CXType type) {
    const enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_LValueReference || kind == CXType_RValueReference;
}
