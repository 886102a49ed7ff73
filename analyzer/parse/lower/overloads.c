// In a braced list libclang shows a function's name as it was written, before its overload or its template's
// instance was chosen. This chooses again.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static bool has_written_numbers(Lowering *lowering, CXCursor function, CXCursor name) {
    const Cursors written = operands_of(lowering, name);
    unsigned next = 0;
    for (int i = 0; i < clang_Cursor_getNumTemplateArguments(function) && next < written.count; i++) {
        if (clang_Cursor_getTemplateArgumentKind(function, (unsigned)i) != CXTemplateArgumentKind_Integral)
            continue;
        const IrNode *number = lower_constant(lowering, written.at[next++]);
        if (!number || number->kind != IR_INTEGER ||
            (number->number != clang_Cursor_getTemplateArgumentValue(function, (unsigned)i) &&
             (uint64_t)number->number !=
                 clang_Cursor_getTemplateArgumentUnsignedValue(function, (unsigned)i)))
            return false;
    }
    return next == written.count;
}

// A built-in type has no cursor, and goes by its text.
static bool has_written_types(Lowering *lowering, CXCursor function, CXCursor name) {
    g_autofree char *text = ir_text(lowering->program, range_of(lowering, name));
    if (!text || !strchr(text, '<') || !g_str_has_suffix(text, ">")) return false;
    text[strlen(text) - 1] = '\0';
    g_auto(GStrv) written = g_strsplit(strchr(text, '<') + 1, ",", -1);
    const Cursors children = children_of(lowering, name);
    for (unsigned i = 0; written[i]; i++) {
        if (clang_Cursor_getTemplateArgumentKind(function, i) != CXTemplateArgumentKind_Type) continue;
        const CXType type = clang_Cursor_getTemplateArgumentType(function, i);
        const char *item = g_strstrip(written[i]);
        bool is_named = g_str_equal(item, lower_type(lowering, type)->name);
        for (unsigned j = 0; j < children.count; j++)
            is_named |= children.at[j].kind == CXCursor_TypeRef &&
                        same_class(plain_type_of(children.at[j]), type) &&
                        g_str_has_suffix(item, spelling_of(clang_getCursorReferenced(children.at[j])));
        if (!is_named) return false;
    }
    return true;
}

static void add_candidates(Lowering *lowering, CXCursor overload, CXCursor name, CXType signature,
                           GArray *found) {
    const GArray *declarations = unit_user_declarations(lowering->unit);
    const bool is_template = overload.kind == CXCursor_FunctionTemplate;
    for (guint i = 0; i < (is_template ? declarations->len : 1); i++) {
        const CXCursor function = is_template ? g_array_index(declarations, CXCursor, i) : overload;
        if (is_function(function) &&
            (!is_template ||
             cursor_key(clang_getSpecializedCursorTemplate(function)) == cursor_key(overload)) &&
            same_class(clang_getCursorType(function), signature) &&
            has_written_numbers(lowering, function, name) &&
            (!found->len ||
             cursor_key(g_array_index(found, CXCursor, found->len - 1)) != cursor_key(function)))
            g_array_append_val(found, function);
    }
}

IrNode *lower_overloaded_name(Lowering *lowering, CXCursor expression, CXType pointer) {
    CXCursor name = without_wrappers(lowering, expression);
    if (name.kind == CXCursor_UnaryOperator)
        name = without_wrappers(lowering, operands_of(lowering, name).at[0]);
    const CXCursor overloads = clang_getCursorReferenced(name);
    const CXType signature = clang_getPointeeType(clang_getCanonicalType(pointer));
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(CXCursor));
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++)
        add_candidates(lowering, clang_getOverloadedDecl(overloads, i), name, signature, found);
    for (guint i = found->len > 1 ? found->len : 0; i-- > 0;)
        if (!has_written_types(lowering, g_array_index(found, CXCursor, i), name))
            g_array_remove_index(found, i);
    return found->len == 1
               ? located(lowering,
                         build_function(lowering, function_of(lowering, g_array_index(found, CXCursor, 0))),
                         expression)
               : build_leaf(lowering, IR_OPAQUE, &IR_ADDRESS);
}
