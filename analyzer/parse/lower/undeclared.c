// Finds undeclared names in launches made from device code. Clang drops such a statement, so only its
// diagnostic and the source text are left.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// Which part of a launch lies at `offset`; false if the statement there is no launch.
static bool position_in_launch(const char *text, unsigned offset, IrLaunchChild *position) {
    unsigned start = offset;
    while (start > 0 && text[start - 1] != ';') start--;
    const char *at = g_strrstr_len(text + start, offset - start, "<<<");
    if (!at) return false;
    int depth = 0;
    *position = LAUNCH_GRID;
    for (; at < text + offset; at++) {
        depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        if (*at == ',' && depth == 0 && *position < LAUNCH_STREAM) ++*position;
        if (depth == 0 && g_str_has_prefix(at, ">>>")) *position = LAUNCH_ARGUMENTS;
    }
    return true;
}

static IrFunction *device_function_around(const GPtrArray *functions, SourceRange place) {
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        if (function->on_host || function->range.file != place.file) continue;
        const SourceRange whole = function->body_range;
        if (whole.line <= place.line && place.line <= whole.end_line) return function;
    }
    return NULL;
}

static const IrVariable *host_local_named(Lowering *lowering, const char *name) {
    const GPtrArray *roots = lowering->program->roots;
    for (guint i = 0; i < roots->len; i++) ir_body(lowering->program, roots->pdata[i]);
    return g_hash_table_lookup(lowering->host_locals, name);
}

static void note_undeclared(Lowering *lowering, CXSourceLocation location, const char *name) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    const char *text = file ? clang_getFileContents(unit_translation(lowering->unit), file, NULL) : NULL;
    IrHostUse use = {.name = name,
                     .range = range_between(lowering, location, location),
                     .is_undeclared = true,
                     .in_launch = true};
    if (!text || !position_in_launch(text, offset, &use.position)) return;
    IrFunction *function = device_function_around(lowering->program->kernels, use.range);
    if (!function) function = device_function_around(lowering->program->roots, use.range);
    if (!function) return;
    use.range.end_column += (uint32_t)strlen(name);
    use.variable = host_local_named(lowering, name);
    g_array_append_val(function->host_uses, use);
    unit_excuse_error(lowering->unit, location);
}

void note_undeclared_names(Lowering *lowering) {
    static const char OPENING[] = "use of undeclared identifier '";
    if (unit_misses_header(lowering->unit)) return;
    CXTranslationUnit translation = unit_translation(lowering->unit);
    const unsigned count = clang_getNumDiagnostics(translation);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(translation, i);
        g_autofree char *message = text_of(clang_getDiagnosticSpelling(diagnostic));
        if (g_str_has_prefix(message, OPENING)) {
            char *name = message + strlen(OPENING);
            name[strcspn(name, "'")] = '\0';
            note_undeclared(lowering, clang_getDiagnosticLocation(diagnostic), g_intern_string(name));
        }
        clang_disposeDiagnostic(diagnostic);
    }
}
