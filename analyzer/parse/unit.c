// Parses one file and keeps what the lowering and the worker ask of it.
#include "analyzer/parse/unit.h"

#include "analyzer/parse/dialect.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/errors.h"

struct ParsedUnit {
    CXIndex index;
    CXTranslationUnit translation;
    char *path;
    bool has_toolkit;
    GArray *user_declarations;
    GArray *errors;
    GPtrArray *dependencies;
    ParseStats stats;
};

static enum CXChildVisitResult note_declaration(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    ParsedUnit *unit = data;
    if (unit_is_user_code(unit, cursor)) g_array_append_val(unit->user_declarations, cursor);
    return CXChildVisit_Continue;
}

static void note_dependency(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    (void)depth;
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    if (!g_str_has_prefix(path, EMBEDDED_ROOT)) g_ptr_array_add(data, g_steal_pointer(&path));
}

ParsedUnit *parse_file(const ParseOptions *options, GError **error) {
    g_autoptr(ParsedUnit) unit = g_new0(ParsedUnit, 1);
    unit->index = clang_createIndex(/*excludeDeclarationsFromPCH=*/1, /*displayDiagnostics=*/0);
    unit->path = g_strdup(options->path);
    unit->has_toolkit = options->toolkit != NULL;
    unit->user_declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    unit->dependencies = g_ptr_array_new_with_free_func(g_free);

    g_auto(Dialect) dialect = dialect_new(options);
    ParseRequest request = {.path = options->path, .with_project = true};
    request.text = g_bytes_get_data(options->text, &request.length);
    unit->translation = dialect_parse(&dialect, unit->index, &request);
    if (!unit->translation) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "clang could not parse it; check the flags");
        return NULL;
    }
    unit->errors = errors_collect(unit->translation);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->translation), note_declaration, unit);
    clang_getInclusions(unit->translation, note_dependency, unit->dependencies);
    return g_steal_pointer(&unit);
}

void unit_free(ParsedUnit *unit) {
    if (!unit) return;
    if (unit->errors) g_array_unref(unit->errors);
    g_array_unref(unit->user_declarations);
    g_ptr_array_unref(unit->dependencies);
    clang_disposeTranslationUnit(unit->translation);
    clang_disposeIndex(unit->index);
    g_free(unit->path);
    g_free(unit);
}

CXTranslationUnit unit_translation(const ParsedUnit *unit) {
    return unit->translation;
}

const GArray *unit_user_declarations(const ParsedUnit *unit) {
    return unit->user_declarations;
}

bool unit_is_user_code(const ParsedUnit *unit, CXCursor cursor) {
    (void)unit;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    return !clang_equalLocations(location, clang_getNullLocation()) &&
           !clang_Location_isInSystemHeader(location);
}

bool unit_misses_header(const ParsedUnit *unit) {
    for (guint i = 0; i < unit->errors->len; i++)
        if (g_array_index(unit->errors, ParseError, i).kind == ERROR_MISSING_HEADER) return true;
    return false;
}

void unit_excuse_error(ParsedUnit *unit, CXSourceLocation location) {
    for (guint i = unit->errors->len; i-- > 0;)
        if (clang_equalLocations(g_array_index(unit->errors, ParseError, i).location, location))
            g_array_remove_index(unit->errors, i);
}

char *unit_partial_reason(const ParsedUnit *unit) {
    return errors_describe(unit->errors, unit->path, unit->has_toolkit);
}

const GPtrArray *unit_dependencies(const ParsedUnit *unit) {
    return unit->dependencies;
}

ParseStats unit_stats(const ParsedUnit *unit) {
    return unit->stats;
}
