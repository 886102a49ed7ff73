// Finds the kernels and the other functions that the user's code defines.
#include "analyzer/parse/lower/lower.h"
#include "analyzer/parse/lower/lowering.h"

typedef struct {
    Lowering *lowering;
    GHashTable *seen;
    GArray *kernel_templates; // Of CXCursor.
    const char *const *own_headers;
} Discovery;

static bool in_main_file(Lowering *lowering, CXCursor cursor) {
    return range_of(lowering, cursor).file == lowering->program->file;
}

static bool in_own_header(const Discovery *discovery, CXCursor cursor) {
    CXTranslationUnit translation = unit_translation(discovery->lowering->unit);
    CXFile file = NULL;
    clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    for (const char *const *header = discovery->own_headers; header && *header; header++)
        if (clang_File_isEqual(file, clang_getFile(translation, *header))) return true;
    return false;
}

static void note_definition(Discovery *discovery, CXCursor cursor) {
    Lowering *lowering = discovery->lowering;
    // A generic lambda is listed here too, but makes sense only after the function that builds its closure.
    if (cursor.kind == CXCursor_CXXMethod &&
        g_str_has_prefix(spelling_of(clang_getCursorSemanticParent(cursor)), "(lambda"))
        return;
    const bool is_instantiation = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor));
    // What a header keeps to itself matters only where it is called.
    const bool is_private_to_header =
        !is_instantiation && !in_main_file(lowering, cursor) &&
        (clang_Cursor_isFunctionInlined(cursor) || clang_getCursorLinkage(cursor) != CXLinkage_External);
    if (is_private_to_header && !has_attribute(cursor, CXCursor_CUDAGlobalAttr) &&
        !in_own_header(discovery, cursor))
        return;
    IrFunction *function = function_of(lowering, cursor);
    if (function->has_body && g_hash_table_add(discovery->seen, function))
        g_ptr_array_add(function->is_kernel ? lowering->program->kernels : lowering->program->roots,
                        function);
}

static enum CXChildVisitResult find_own_code(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                             G_GNUC_UNUSED CXClientData data) {
    const CXCursor named = cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_CallExpr
                               ? clang_getCursorReferenced(cursor)
                               : cursor;
    const bool is_own =
        is_function(named) && !clang_Location_isInSystemHeader(clang_getCursorLocation(named));
    return is_own || cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Break : CXChildVisit_Recurse;
}

// Other files can name some. The initialiser of others runs the user's code, and so may launch a kernel,
// which a proof must know. A header's table is not searched, since reading one from the header cache is slow.
static bool matters_unused(Lowering *lowering, CXCursor variable) {
    const enum CXCursorKind scope = clang_getCursorSemanticParent(variable).kind;
    if (!clang_isCursorDefinition(variable) || scope == CXCursor_ClassTemplate ||
        scope == CXCursor_ClassTemplatePartialSpecialization)
        return false;
    const bool is_own = in_main_file(lowering, variable);
    return (is_own && clang_getCursorLinkage(variable) == CXLinkage_External) ||
           ((is_own || clang_getCursorType(variable).kind != CXType_ConstantArray) &&
            !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(variable)) &&
            clang_visitChildren(variable, find_own_code, NULL));
}

static enum CXChildVisitResult discover(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    Discovery *discovery = data;
    switch (cursor.kind) {
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
    case CXCursor_UnexposedDecl:
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl: return CXChildVisit_Recurse;
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
        // A class template's method that is defined outside the class is still a template.
        if (clang_isCursorDefinition(cursor) &&
            clang_getCursorSemanticParent(cursor).kind != CXCursor_ClassTemplate &&
            clang_getCursorSemanticParent(cursor).kind != CXCursor_ClassTemplatePartialSpecialization)
            note_definition(discovery, cursor);
        break;
    case CXCursor_VarDecl:
        if (matters_unused(discovery->lowering, cursor)) global_of(discovery->lowering, cursor);
        break;
    case CXCursor_FunctionTemplate:
        if (clang_isCursorDefinition(cursor) && has_attribute(cursor, CXCursor_CUDAGlobalAttr))
            g_array_append_val(discovery->kernel_templates, cursor);
        break;
    default: break;
    }
    return CXChildVisit_Continue;
}

static void release_lowering(IrProgram *program) {
    Lowering *lowering = program->front_end_state;
    GHashTable *tables[] = {lowering->types,        lowering->pointer_types, lowering->fields,
                            lowering->globals,      lowering->functions,     lowering->patterns,
                            lowering->constructors, lowering->destructors,   lowering->captures,
                            lowering->purities,     lowering->host_locals,   lowering->file_names};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) g_hash_table_unref(tables[i]);
    g_array_unref(lowering->skipped);
    g_hash_table_unref(lowering->whole_blocks);
    g_free(lowering);
}

static const char *file_contents(IrProgram *program, const char *path, size_t *size) {
    CXTranslationUnit translation = unit_translation(((const Lowering *)program->front_end_state)->unit);
    CXFile file = clang_getFile(translation, path);
    return file ? clang_getFileContents(translation, file, size) : NULL;
}

static Lowering *lowering_new(ParsedUnit *unit, const char *path) {
    static const IrFrontEnd FRONT_END = {lower_function,   find_override,  source_text,
                                         release_lowering, list_overrides, file_contents};
    Lowering *lowering = g_new(Lowering, 1);
    *lowering = (Lowering){
        .program = ir_program_new(path, &FRONT_END, lowering),
        .unit = unit,
        .skipped = skipped_ranges_of(unit),
        .whole_blocks = g_hash_table_new(NULL, NULL),
        .types = g_hash_table_new(NULL, NULL),
        .pointer_types = g_hash_table_new(NULL, NULL),
        .fields = g_hash_table_new(NULL, NULL),
        .globals = g_hash_table_new(NULL, NULL),
        .functions = g_hash_table_new(NULL, NULL),
        .patterns = g_hash_table_new(NULL, NULL),
        .constructors = g_hash_table_new(NULL, NULL),
        .destructors = g_hash_table_new(NULL, NULL),
        .captures = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .purities = g_hash_table_new(NULL, NULL),
        .host_locals = g_hash_table_new(g_str_hash, g_str_equal),
        .file_names = g_hash_table_new(NULL, NULL),
    };
    return lowering;
}

// The header cache changes the order in which declarations are met, and must not change the findings.
static int compare_places(const void *a, const void *b) {
    const IrFunction *first = *(IrFunction *const *)a;
    const IrFunction *second = *(IrFunction *const *)b;
    const int by_place = source_compare(first->range, second->range);
    return by_place ? by_place : g_strcmp0(first->full_name, second->full_name);
}

IrProgram *lower_program(ParsedUnit *unit, const char *path, const char *const *own_headers) {
    Lowering *lowering = lowering_new(unit, path);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) templates = g_array_new(false, false, sizeof(CXCursor));
    Discovery discovery = {lowering, seen, templates, own_headers};

    // libclang lists each instantiated function among these, explicit instantiations too.
    const GArray *declarations = unit_user_declarations(unit);
    for (guint i = 0; i < declarations->len; i++) {
        const CXCursor cursor = g_array_index(declarations, CXCursor, i);
        if (discover(cursor, cursor, &discovery) == CXChildVisit_Recurse)
            clang_visitChildren(cursor, discover, &discovery);
    }
    g_ptr_array_sort(lowering->program->kernels, compare_places);
    g_ptr_array_sort(lowering->program->roots, compare_places);
    for (guint i = 0; i < templates->len; i++) {
        const CXCursor cursor = g_array_index(templates, CXCursor, i);
        if (g_hash_table_contains(lowering->patterns, cursor_key(cursor))) continue;
        note_uninstantiated(lowering, cursor);
        if (in_main_file(lowering, cursor))
            g_ptr_array_add(lowering->program->skipped_templates, (void *)qualified_name_of(cursor));
    }
    note_omissions(lowering);
    note_undeclared_names(lowering);
    return lowering->program;
}
