// Reads __launch_bounds__, whose arguments the prelude turns into an annotation's text, with macros expanded.
// Sums and products of numbers, constants and template parameters are understood.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

typedef struct {
    Lowering *lowering;
    CXCursor kernel, pattern;
    const char *at;
    bool failed;
} Reader;

static int64_t read_sum(Reader *reader);

static bool take(Reader *reader, char character) {
    reader->at += strspn(reader->at, " ");
    if (*reader->at != character) return false;
    reader->at++;
    return true;
}

static int64_t constant_named(Reader *reader, const char *name) {
    const Cursors children =
        clang_Cursor_isNull(reader->pattern) ? (Cursors){0} : children_of(reader->lowering, reader->pattern);
    unsigned position = 0;
    for (unsigned i = 0; i < children.count; i++) {
        if (children.at[i].kind < CXCursor_TemplateTypeParameter ||
            children.at[i].kind > CXCursor_TemplateTemplateParameter)
            continue;
        if (strcmp(spelling_of(children.at[i]), name) == 0 &&
            clang_Cursor_getTemplateArgumentKind(reader->kernel, position) == CXTemplateArgumentKind_Integral)
            return clang_Cursor_getTemplateArgumentValue(reader->kernel, position);
        position++;
    }
    const CXCursor *declaration = g_hash_table_lookup(reader->lowering->constants, name);
    if (declaration && declaration->kind == CXCursor_EnumConstantDecl)
        return clang_getEnumConstantDeclValue(*declaration);
    const IrNode *constant = declaration ? lower_constant(reader->lowering, *declaration) : NULL;
    reader->failed |= !constant || constant->kind != IR_INTEGER;
    return reader->failed ? 0 : constant->number;
}

static int32_t read_factor(Reader *reader) {
    if (take(reader, '(')) {
        const int64_t inner = read_sum(reader);
        reader->failed |= !take(reader, ')');
        return (int32_t)inner;
    }
    g_autofree char *word =
        g_strndup(reader->at, strspn(reader->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"));
    reader->at += strlen(word);
    return (int32_t)(g_ascii_isdigit(*word) ? g_ascii_strtoll(word, NULL, 10) : constant_named(reader, word));
}

static int64_t read_product(Reader *reader) {
    int64_t product = read_factor(reader);
    while (!reader->failed) {
        if (take(reader, '*')) {
            product = (int32_t)(product * read_factor(reader));
        } else if (take(reader, '/')) {
            const int64_t divisor = read_factor(reader);
            reader->failed |= divisor <= 0;
            product /= MAX(divisor, 1);
        } else {
            break;
        }
    }
    return product;
}

static int64_t read_sum(Reader *reader) {
    int64_t sum = read_product(reader);
    while (!reader->failed && take(reader, '+')) sum += read_product(reader);
    return sum;
}

int64_t launch_bound_of(Lowering *lowering, CXCursor kernel) {
    static const char OPENING[] = "launch_bounds(";
    const char *annotation = annotation_starting(kernel, OPENING);
    if (!annotation) return 0;
    Reader reader = {lowering, kernel, clang_getSpecializedCursorTemplate(kernel),
                     annotation + strlen(OPENING), false};
    const int64_t threads = read_sum(&reader);
    return !reader.failed && (take(&reader, ',') || take(&reader, ')')) ? MAX(threads, 0) : 0;
}
