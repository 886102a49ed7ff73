// Reads the source as tokens, for what clang's tree doesn't hold.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

GArray *skipped_ranges_of(const ParsedUnit *unit) {
    GArray *ranges = g_array_new(false, false, sizeof(CXSourceRange));
    CXSourceRangeList *all = clang_getAllSkippedRanges(unit_translation(unit));
    for (unsigned i = 0; i < all->count; i++)
        if (!clang_Location_isInSystemHeader(clang_getRangeStart(all->ranges[i])))
            g_array_append_val(ranges, all->ranges[i]);
    clang_disposeSourceRangeList(all);
    return ranges;
}

static const char *text_at(Lowering *lowering, CXSourceLocation location, size_t *offset, size_t *size) {
    CXFile file = NULL;
    unsigned position = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &position);
    *offset = position;
    return file ? clang_getFileContents(unit_translation(lowering->unit), file, size) : NULL;
}

// The offset at which the line ends, with any lines that a backslash joins to it.
static size_t end_of_line(const char *text, size_t size, size_t offset) {
    for (bool is_joined = false; offset < size && (text[offset] != '\n' || is_joined); offset++)
        if (text[offset] != '\r') is_joined = text[offset] == '\\';
    return offset;
}

GArray *words_in(Lowering *lowering, CXSourceRange range) {
    CXTranslationUnit translation = unit_translation(lowering->unit);
    GArray *words = g_array_new(false, false, sizeof(Word));
    CXToken *tokens = NULL;
    unsigned count = 0;
    size_t offset = 0;
    size_t size = 0;
    const char *text = text_at(lowering, clang_getRangeStart(range), &offset, &size);
    if (text) clang_tokenize(translation, range, &tokens, &count);
    size_t directive_end = 0;
    for (unsigned i = 0; i < count; i++) {
        const CXSourceRange extent = clang_getTokenExtent(translation, tokens[i]);
        unsigned start = 0;
        clang_getFileLocation(clang_getRangeStart(extent), NULL, NULL, NULL, &start);
        if (start < directive_end || clang_getTokenKind(tokens[i]) == CXToken_Comment) continue;
        if (text[start] == '#') {
            directive_end = end_of_line(text, size, start);
            continue;
        }
        g_autofree char *spelling = text_of(clang_getTokenSpelling(translation, tokens[i]));
        const Word word = {g_intern_string(spelling),
                           range_between(lowering, clang_getRangeStart(extent), clang_getRangeEnd(extent))};
        g_array_append_val(words, word);
    }
    clang_disposeTokens(translation, tokens, count);
    return words;
}

// What follows the `#` of the line that starts at `line`; empty if it is no directive.
static const char *directive_name(const char *line) {
    line += strspn(line, " \t");
    return *line == '#' ? line + 1 + strspn(line + 1, " \t") : "";
}

static void append_line(GString *out, const char *text, size_t size, size_t offset) {
    const size_t end = end_of_line(text, size, offset);
    for (const char *at = text + offset; at < text + end; at++) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) break;
        if (!g_ascii_isspace(*at) && *at != '\\')
            g_string_append_c(out, *at);
        else if (out->len && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
    }
    if (g_str_has_suffix(out->str, " ")) g_string_truncate(out, out->len - 1);
}

char *directive_at(Lowering *lowering, CXSourceLocation location) {
    size_t offset = 0;
    size_t size = 0;
    const char *text = text_at(lowering, location, &offset, &size);
    g_autoptr(GString) out = g_string_new(NULL);
    append_line(out, text, size, offset);
    int open = g_str_has_prefix(directive_name(text + offset), "el");
    while (open > 0 && offset-- > 0) {
        if (offset > 0 && text[offset - 1] != '\n') continue;
        const char *name = directive_name(text + offset);
        open += g_str_has_prefix(name, "endif") - g_str_has_prefix(name, "if");
        if (open == 0) append_line(g_string_append(out, " of "), text, size, offset);
    }
    return g_utf8_make_valid(out->str, (gssize)out->len);
}

static bool is_skipped(Lowering *lowering, SourceRange place) {
    for (guint i = 0; i < lowering->skipped->len; i++) {
        const CXSourceRange skipped = g_array_index(lowering->skipped, CXSourceRange, i);
        const SourceRange range =
            range_between(lowering, clang_getRangeStart(skipped), clang_getRangeEnd(skipped));
        if (range.file == place.file && range.line <= place.line && place.line <= range.end_line) return true;
    }
    return false;
}

GArray *live_words_between(Lowering *lowering, CXSourceLocation start, CXSourceLocation end) {
    CXTranslationUnit translation = unit_translation(lowering->unit);
    CXFile files[2] = {NULL, NULL};
    unsigned offsets[2] = {0, 0};
    clang_getExpansionLocation(start, &files[0], NULL, NULL, &offsets[0]);
    clang_getExpansionLocation(end, &files[1], NULL, NULL, &offsets[1]);
    if (!files[0] || files[0] != files[1] || offsets[0] >= offsets[1])
        return g_array_new(false, false, sizeof(Word));
    start = clang_getLocationForOffset(translation, files[0], offsets[0]);
    end = clang_getLocationForOffset(translation, files[0], offsets[1]);
    GArray *words = words_in(lowering, clang_getRange(start, end));
    const SourceRange limit = range_between(lowering, end, end);
    const uint32_t first_line = range_between(lowering, start, start).line;
    guint kept = 0;
    for (guint i = 0; i < words->len; i++) {
        const Word word = g_array_index(words, Word, i);
        // What lies on the first or the last line is beside code that is live.
        const bool is_between = word.range.line != first_line && word.range.line != limit.line;
        if (source_compare(word.range, limit) < 0 && !(is_between && is_skipped(lowering, word.range)))
            g_array_index(words, Word, kept++) = word;
    }
    return g_array_set_size(words, kept);
}
