// Clang drops what it can't make sense of, often with no error at that place. So the kernels and launches in
// the text, written out or by a macro, are compared with those that are whole in the tree.
#include "analyzer/parse/losses.h"

#include "analyzer/disk/directives.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/invocation.h"

#include <string.h>

// The last is for a macro that makes nothing of its arguments.
typedef enum { PART_NONE, PART_KERNEL, PART_LAUNCH, PART_COUNT, PART_DISCARDED } Part;

// The bytes of a file from `start` to `end`, both included.
typedef struct {
    CXFile file;
    unsigned start, end;
} Span;

typedef struct {
    CXTranslationUnit translation;
    GArray *errors;            // Of Span.
    GArray *whole[PART_COUNT]; // Of Span: what parsed, by Part.
    GArray *dropped;           // Of Span: what the preprocessor left out, and the macros' definitions.
    GHashTable *macros;        // From the name of a macro of the user's to the Part that it writes.
    GPtrArray *files;          // Of CXFile: the user's.
    GRegex *discarding;        // Matches the parameters and body of a macro that makes nothing.
} Census;

typedef struct {
    const Census *census;
    CXFile file;
    const char *text;
    Part part; // The first that was lost, or what a macro writes.
    unsigned offset;
} Reading;

static Span span_of(CXSourceRange range) {
    Span span = {0};
    clang_getFileLocation(clang_getRangeStart(range), &span.file, NULL, NULL, &span.start);
    clang_getFileLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &span.end);
    // What a macro writes may start or end in an argument, which lies after the macro's name.
    unsigned expansion = 0;
    clang_getExpansionLocation(clang_getRangeStart(range), NULL, NULL, NULL, &expansion);
    span.end = MAX(span.start, span.end);
    span.start = MIN(span.start, expansion);
    return span;
}

static void add_span(GArray *spans, CXSourceRange range) {
    const Span span = span_of(range);
    g_array_append_val(spans, span);
}

static bool meets_any(const GArray *spans, Span span) {
    for (guint i = 0; i < spans->len; i++) {
        const Span other = g_array_index(spans, Span, i);
        if (other.start <= span.end && span.start <= other.end && clang_File_isEqual(other.file, span.file))
            return true;
    }
    return false;
}

static bool is_launching_function(const char *name) {
    static const char *const names[] = {"cudaLaunchKernel", "cudaLaunchKernelEx", "cudaLaunchKernelExC",
                                        "cudaLaunchCooperativeKernel", NULL};
    return g_strv_contains(names, name);
}

static Part part_named(const Census *census, const char *word, size_t length) {
    g_autofree char *name = g_strndup(word, length);
    if (g_str_equal(name, "__global__")) return PART_KERNEL;
    if (g_str_equal(name, "<<<") || is_launching_function(name)) return PART_LAUNCH;
    const Part part = GPOINTER_TO_UINT(g_hash_table_lookup(census->macros, name));
    return part == PART_DISCARDED ? PART_NONE : part;
}

static void note_macro_word(const char *word, size_t length, void *data) {
    Reading *reading = data;
    reading->part = MAX(reading->part, part_named(reading->census, word, length));
}

static void note_definition(Census *census, CXCursor definition) {
    const Span span = span_of(clang_getCursorExtent(definition));
    const char *text = span.file ? clang_getFileContents(census->translation, span.file, NULL) : NULL;
    if (!text) return;
    g_array_append_val(census->dropped, span);
    const size_t name_length = word_length(text + span.start);
    char *name = g_strndup(text + span.start, name_length);
    g_autofree char *rest = g_strndup(text + span.start + name_length, span.end - span.start - name_length);
    Reading reading = {.census = census};
    words_scan(rest, strlen(rest), note_macro_word, &reading);
    const bool discards = g_regex_match(census->discarding, rest, 0, NULL);
    g_hash_table_insert(census->macros, name, GUINT_TO_POINTER(discards ? PART_DISCARDED : reading.part));
}

static enum CXChildVisitResult note_macro(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    Census *census = data;
    if (!clang_isPreprocessing(cursor.kind) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_MacroDefinition) note_definition(census, cursor);
    g_autofree char *name = take_clang_string(clang_getCursorSpelling(cursor));
    if (cursor.kind == CXCursor_MacroExpansion &&
        GPOINTER_TO_UINT(g_hash_table_lookup(census->macros, name)) == PART_DISCARDED)
        add_span(census->dropped, clang_getCursorExtent(cursor));
    return CXChildVisit_Continue;
}

static Part part_of(CXCursor cursor, CXCursor parent) {
    if (cursor.kind == CXCursor_CUDAGlobalAttr) return PART_KERNEL;
    if (cursor.kind != CXCursor_CallExpr) return PART_NONE;
    g_autofree char *name = take_clang_string(clang_getCursorSpelling(cursor));
    static const char *const configuring[] = {"__cudaPushCallConfiguration", "cudaConfigureCall",
                                              "cudaLaunchDevice", NULL};
    return parent.kind == CXCursor_CallExpr && g_strv_contains(configuring, name) ? PART_LAUNCH : PART_NONE;
}

static void note_if_whole(Census *census, Part part, CXCursor cursor) {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const Span span = span_of(extent);
    // An error in a macro's earlier arguments is none of this part's.
    Span own = span;
    clang_getFileLocation(clang_getRangeStart(extent), NULL, NULL, NULL, &own.start);
    if (!clang_isInvalidDeclaration(cursor) && !meets_any(census->errors, own))
        g_array_append_val(census->whole[part], span);
}

static enum CXChildVisitResult note_part(CXCursor cursor, CXCursor parent, CXClientData census) {
    const Part part = part_of(cursor, parent);
    if (part) note_if_whole(census, part, parent);
    // In a template, only the callee's name is known.
    const bool names_callee = cursor.kind == CXCursor_DeclRefExpr && parent.kind == CXCursor_CallExpr;
    if (names_callee || cursor.kind == CXCursor_CallExpr || clang_isDeclaration(cursor.kind)) {
        g_autofree char *name = take_clang_string(clang_getCursorSpelling(clang_getCursorReferenced(cursor)));
        if (is_launching_function(name)) note_if_whole(census, PART_LAUNCH, names_callee ? parent : cursor);
    }
    return CXChildVisit_Recurse;
}

static void note_file(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                      CXClientData data) {
    Census *census = data;
    // A system header may say so itself, so it is asked at its end.
    size_t length = 0;
    if (clang_getFileContents(census->translation, file, &length) && length > 0 &&
        !clang_Location_isInSystemHeader(
            clang_getLocationForOffset(census->translation, file, (unsigned)length - 1)))
        g_ptr_array_add(census->files, file);
}

static bool is_in_directive(const char *text, const char *word) {
    while (word > text && word[-1] != '\n' && word[-1] != '\r') word--;
    return word[strspn(word, " \t")] == '#';
}

static void check_word(const char *word, size_t length, void *data) {
    Reading *reading = data;
    const Census *census = reading->census;
    const Part part = reading->part ? PART_NONE : part_named(census, word, length);
    if (!part || is_in_directive(reading->text, word)) return;
    const unsigned offset = (unsigned)(word - reading->text);
    const Span place = {reading->file, offset, offset};
    const bool is_prototype = part == PART_KERNEL && word[strcspn(word, ";{")] != '{';
    if (is_prototype || meets_any(census->dropped, place) || meets_any(census->whole[part], place)) return;
    reading->part = part;
    reading->offset = offset;
}

static char *describe_first_in(const Census *census, CXFile file) {
    size_t length = 0;
    Reading reading = {census, file, clang_getFileContents(census->translation, file, &length), PART_NONE, 0};
    words_scan(reading.text, length, check_word, &reading);
    if (!reading.part) return NULL;
    unsigned line = 0;
    clang_getFileLocation(clang_getLocationForOffset(census->translation, file, reading.offset), NULL, &line,
                          NULL, NULL);
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    return g_strdup_printf("the %s at %s:%u", reading.part == PART_KERNEL ? "kernel" : "launch", path, line);
}

static GArray *new_spans(void) {
    return g_array_new(false, false, sizeof(Span));
}

char *losses_describe_first(CXTranslationUnit translation, const GArray *declarations, const GArray *errors) {
    if (!errors_first(errors, ERROR_IN_USER_CODE)) return NULL;
    g_autoptr(GArray) error_spans = new_spans();
    g_autoptr(GArray) kernels = new_spans();
    g_autoptr(GArray) launches = new_spans();
    g_autoptr(GArray) dropped = new_spans();
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GRegex) discarding =
        g_regex_new("^\\([^)]*\\)(?:\\W|void|do|while|false|0)*+$", G_REGEX_RAW, 0, NULL);
    Census census = {translation, error_spans, {[PART_KERNEL] = kernels, [PART_LAUNCH] = launches},
                     dropped,     macros,      files,
                     discarding};

    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        Span span = {0};
        clang_getFileLocation(error->location, &span.file, NULL, NULL, &span.start);
        span.end = span.start;
        if (error->kind == ERROR_IN_USER_CODE) g_array_append_val(error_spans, span);
    }
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(translation);
    for (unsigned i = 0; i < skipped->count; i++) add_span(dropped, skipped->ranges[i]);
    clang_disposeSourceRangeList(skipped);
    clang_visitChildren(clang_getTranslationUnitCursor(translation), note_macro, &census);
    for (guint i = 0; i < declarations->len; i++) {
        const CXCursor declaration = g_array_index(declarations, CXCursor, i);
        note_part(declaration, declaration, &census);
        clang_visitChildren(declaration, note_part, &census);
    }
    clang_getInclusions(translation, note_file, &census);

    char *first = NULL;
    for (guint i = 0; i < files->len && !first; i++) first = describe_first_in(&census, files->pdata[i]);
    return first;
}
