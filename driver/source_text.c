#include "driver/source_text.h"

#include "driver/files.h"

#include <string.h>

SourceText *source_text_new(char *bytes, size_t length) {
    SourceText *text = g_new(SourceText, 1);
    *text = (SourceText){.length = length, .line_starts = g_array_new(false, false, sizeof(size_t))};
    text->bytes = bytes;
    text->is_ascii = g_str_is_ascii(bytes);
    size_t start = (size_t)(skip_byte_order_mark(bytes) - bytes);
    g_array_append_val(text->line_starts, start);
    while ((start += strcspn(bytes + start, "\r\n")) < length) {
        start += bytes[start] == '\r' && bytes[start + 1] == '\n' ? 2 : 1;
        g_array_append_val(text->line_starts, start);
    }
    return text;
}

void source_text_free(SourceText *text) {
    if (!text) return;
    g_free(text->bytes);
    g_array_unref(text->line_starts);
    g_free(text);
}

const char *source_text_line_end(const SourceText *text) {
    const char *end = text->bytes + strcspn(text->bytes, "\r\n");
    if (g_str_has_prefix(end, "\r\n")) return "\r\n";
    return *end == '\r' ? "\r" : "\n";
}

SourceLine source_text_line(const SourceText *text, uint32_t line) {
    if (!text || line == 0 || line > text->line_starts->len) return (SourceLine){0};
    const char *start = text->bytes + g_array_index(text->line_starts, size_t, line - 1);
    const char *end =
        text->bytes +
        (line < text->line_starts->len ? g_array_index(text->line_starts, size_t, line) : text->length);
    while (end > start && (end[-1] == '\n' || end[-1] == '\r')) end--;
    return (SourceLine){start, (size_t)(end - start)};
}

uint32_t source_text_line_at(const SourceText *text, size_t offset) {
    uint32_t first = 1, last = text->line_starts->len;
    while (first < last) {
        uint32_t middle = last - ((last - first) / 2);
        if (g_array_index(text->line_starts, size_t, middle - 1) <= offset)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}

uint32_t source_text_character_column(const SourceText *text, uint32_t line, uint32_t column) {
    SourceLine whole = source_text_line(text, line);
    if (!whole.start || text->is_ascii || column == 0 || column - 1 > whole.length) return column;
    g_autofree char *before = g_utf8_make_valid(whole.start, (gssize)column - 1);
    return (uint32_t)g_utf8_strlen(before, -1) + 1;
}
