// Lists the code in the user's files that has no IR.
#include "analyzer/parse/errors.h"
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// A function or a template, as it is written.
typedef struct {
    CXCursor cursor;
    SourceRange whole;
} Definition;

static void add_omission(Lowering *lowering, IrOmissionKind kind, SourceRange range, const char *function,
                         const char *detail) {
    const IrOmission omission = {kind, range, function, arena_text(lowering->program->arena, detail)};
    g_array_append_val(lowering->program->omissions, omission);
}

void note_uninstantiated(Lowering *lowering, CXCursor kernel) {
    add_omission(lowering, OMISSION_UNINSTANTIATED, whole_range_of(lowering, kernel),
                 qualified_name_of(kernel), "");
}

static enum CXChildVisitResult list_definition(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                               CXClientData definitions) {
    if (!is_function(cursor) && cursor.kind != CXCursor_FunctionTemplate)
        return clang_isDeclaration(cursor.kind) ? CXChildVisit_Recurse : CXChildVisit_Continue;
    if (clang_isCursorDefinition(cursor))
        g_array_append_vals(definitions, &(Definition){.cursor = cursor}, 1);
    return CXChildVisit_Continue;
}

static GArray *list_definitions(Lowering *lowering) {
    GArray *definitions = g_array_new(false, false, sizeof(Definition));
    const GArray *declarations = unit_user_declarations(lowering->unit);
    for (guint i = 0; i < declarations->len; i++) {
        const CXCursor cursor = g_array_index(declarations, CXCursor, i);
        if (list_definition(cursor, cursor, definitions) == CXChildVisit_Recurse)
            clang_visitChildren(cursor, list_definition, definitions);
    }
    for (guint i = 0; i < definitions->len; i++) {
        Definition *definition = &g_array_index(definitions, Definition, i);
        definition->whole = whole_range_of(lowering, definition->cursor);
    }
    return definitions;
}

static bool holds_lines(SourceRange outer, SourceRange inner) {
    return outer.file == inner.file && outer.line <= inner.line && inner.end_line <= outer.end_line;
}

static const Definition *definition_around(const GArray *definitions, SourceRange range) {
    for (guint i = 0; i < definitions->len; i++)
        if (holds_lines(g_array_index(definitions, Definition, i).whole, range))
            return &g_array_index(definitions, Definition, i);
    return NULL;
}

// A header that is included twice may be skipped one time and read the other.
static bool holds_definition(const GArray *definitions, SourceRange range) {
    for (guint i = 0; i < definitions->len; i++)
        if (holds_lines(range, g_array_index(definitions, Definition, i).whole)) return true;
    return false;
}

static bool uses_cuda(const GArray *words) {
    for (guint i = 0; i < words->len; i++) {
        const char *text = g_array_index(words, Word, i).text;
        const bool is_called = i + 1 < words->len && strchr("(<", *g_array_index(words, Word, i + 1).text);
        if (strcmp(text, "__global__") == 0 || strcmp(text, "<<<") == 0 ||
            (is_called && g_str_has_prefix(text, "cuda") && g_ascii_isupper(text[strlen("cuda")])))
            return true;
    }
    return false;
}

// The kernel whose `__global__` is at `first`. Its name comes before the last parenthesis ahead of its body.
static void note_inactive_kernel(Lowering *lowering, const GArray *words, guint first,
                                 const char *directive) {
    const char *name = NULL;
    int depth = 0;
    for (guint i = first + 1; i < words->len; i++) {
        const Word *word = &g_array_index(words, Word, i);
        if (depth == 0 && *word->text == ';') return;
        if (depth == 0 && *word->text == '(') {
            guint before = i - 1;
            for (int angles = 0;
                 before > first && (angles || *g_array_index(words, Word, before).text == '>'); before--) {
                const char *text = g_array_index(words, Word, before).text;
                angles += (int)strspn(text, ">") - (int)strspn(text, "<");
            }
            name = g_array_index(words, Word, before).text;
        }
        depth += (*word->text == '(' || *word->text == '{') - (*word->text == ')' || *word->text == '}');
        if (depth != 0 || *word->text != '}') continue;
        if (name)
            add_omission(lowering, OMISSION_INACTIVE_KERNEL,
                         range_over(g_array_index(words, Word, first).range, word->range), name, directive);
        return;
    }
}

static void note_inactive(Lowering *lowering, const GArray *definitions, CXSourceRange skipped) {
    const SourceRange whole =
        range_between(lowering, clang_getRangeStart(skipped), clang_getRangeEnd(skipped));
    if (!whole.file || holds_definition(definitions, whole)) return;
    g_autofree char *directive = directive_at(lowering, clang_getRangeStart(skipped));
    const bool tests_side = strstr(directive, "__CUDA_ARCH__");
    if (!tests_side) g_array_append_val(lowering->program->inactive, whole);
    g_autoptr(GArray) words = words_in(lowering, skipped);
    if (!words->len) return;
    const SourceRange range =
        range_over(g_array_index(words, Word, 0).range, g_array_index(words, Word, words->len - 1).range);
    const Definition *around = definition_around(definitions, range);
    const bool on_device = around && (is_declared(around->cursor, CXCursor_CUDAGlobalAttr) ||
                                      is_declared(around->cursor, CXCursor_CUDADeviceAttr));
    if (!on_device && !uses_cuda(words)) return;
    const bool is_for_host =
        tests_side && around && (!on_device || is_declared(around->cursor, CXCursor_CUDAHostAttr));
    add_omission(lowering, is_for_host ? OMISSION_HOST_BRANCH : OMISSION_INACTIVE, range,
                 around ? qualified_name_of(around->cursor) : NULL, directive);
    for (guint i = 0; i < words->len; i++)
        if (strcmp(g_array_index(words, Word, i).text, "__global__") == 0)
            note_inactive_kernel(lowering, words, i, directive);
}

static void note_unparsed(Lowering *lowering, const GArray *definitions, const ParseError *error) {
    SourceRange range = range_between(lowering, error->location, error->location);
    const Definition *around = definition_around(definitions, range);
    const GArray *omissions = lowering->program->omissions;
    const IrOmission *last =
        omissions->len ? &g_array_index(omissions, IrOmission, omissions->len - 1) : NULL;
    if (!range.file || (last && last->kind == OMISSION_UNPARSED && holds_lines(last->range, range))) return;
    add_omission(lowering, OMISSION_UNPARSED, range, around ? qualified_name_of(around->cursor) : NULL,
                 error->message);
}

void note_omissions(Lowering *lowering) {
    g_autoptr(GArray) errors = errors_collect(unit_translation(lowering->unit));
    const GArray *skipped = lowering->skipped;
    lowering->has_errors = errors->len > 0;
    if (!errors->len && !skipped->len) return;
    g_autoptr(GArray) definitions = list_definitions(lowering);
    for (guint i = 0; i < skipped->len; i++)
        note_inactive(lowering, definitions, g_array_index(skipped, CXSourceRange, i));
    for (guint i = 0; i < errors->len; i++)
        if (g_array_index(errors, ParseError, i).kind == ERROR_IN_USER_CODE)
            note_unparsed(lowering, definitions, &g_array_index(errors, ParseError, i));
}
