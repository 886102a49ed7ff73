// A source file's text. Each suppression read from it must lie within it.
#include "tests/fuzz/fuzz.h"

#include "driver/filter/comments.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *bytes = g_strndup((const char *)data, size);
    g_autoptr(SourceText) text = source_text_new(bytes, strlen(bytes));
    g_autoptr(GArray) suppressions = read_suppressions(text);
    for (guint i = 0; i < suppressions->len; i++) {
        const Suppression *suppression = &g_array_index(suppressions, Suppression, i);
        SourceRange range = suppression->range;
        g_assert_true(suppression->first_line <= range.line && range.line <= suppression->last_line);
        g_assert_true(range.column < range.end_column);
        g_assert_true(range.end_column - 1 <= source_text_line(text, range.line).length);
    }
    return 0;
}
