// On a kernel, what --coverage says of it; on a finding, its rule's page.
#include "driver/error.h"
#include "driver/server/view.h"
#include "rules/rule.h"

#include <string.h>

static bool is_word_character(char character) {
    return g_ascii_isalnum(character) || character == '_' || character & 0x80;
}

static char *word_at(const SourceText *text, size_t offset) {
    const char *start = text->bytes + offset, *end = start;
    while (start > text->bytes && is_word_character(start[-1])) start--;
    while (is_word_character(*end)) end++;
    return g_strndup(start, (size_t)(end - start));
}

// A kernel's name may have namespaces and template arguments.
static bool is_named(const CoveredKernel *kernel, const char *word) {
    g_autofree char *name = g_strndup(kernel->name, strcspn(kernel->name, "<"));
    const char *colon = strrchr(name, ':');
    return g_str_equal(colon ? colon + 1 : name, word);
}

static void append_kernel_with_gaps(const RunReport *report, const CoveredKernel *kernel, GString *out) {
    append_kernel(report, kernel, out);
    for (guint i = 0; i < report->coverage->gaps->len; i++) {
        const CoverageGap *gap = report->coverage->gaps->pdata[i];
        if (g_strcmp0(gap->kernel, kernel->name) == 0) append_gap(report, gap, out);
    }
}

static void append_coverage(const RunReport *report, SourceRange place, const char *word, GString *out) {
    for (guint i = 0; i < report->coverage->kernels->len; i++) {
        const CoveredKernel *kernel = report->coverage->kernels->pdata[i];
        if (range_holds_line(kernel->range, place) || is_named(kernel, word))
            append_kernel_with_gaps(report, kernel, out);
    }
    for (guint i = 0; i < report->coverage->gaps->len; i++) {
        const CoverageGap *gap = report->coverage->gaps->pdata[i];
        if (!gap->kernel && gap_counts(gap) && range_holds_line(gap->range, place))
            append_gap(report, gap, out);
    }
}

static bool holds(SourceRange range, SourceRange place) {
    return range_holds_line(range, place) && (place.line > range.line || place.column >= range.column) &&
           (place.line < range.end_line || place.column <= range.end_column);
}

static void append_pages(const GPtrArray *findings, SourceRange place, GString *out) {
    bool is_shown[RULE_unused_suppression + 1] = {false};
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (!holds(finding->range, place) || is_shown[finding->rule]) continue;
        is_shown[finding->rule] = true;
        g_string_append_printf(out, "%s%s", out->len > 0 ? "\n" : "", rule_page(finding->rule));
    }
}

json_t *view_hover(const View *view, const char *name, Position position) {
    const SourceText *text = sources_text(lint_sources(view->lint), name, NULL);
    if (!text || position.line >= text->line_starts->len) return NULL;
    const uint32_t line = (uint32_t)position.line + 1;
    const SourceLine whole = source_text_line(text, line);
    const size_t column = position_offset(whole.start, whole.length, (Position){0, position.character});
    const SourceRange place = {.file = name, .line = line, .column = (uint32_t)column + 1};
    g_autofree char *word = word_at(text, (size_t)(whole.start - text->bytes) + column);

    const RunReport report = lint_report(view->lint);
    g_autoptr(GString) coverage = g_string_new(NULL), markdown = g_string_new(NULL);
    append_coverage(&report, place, word, coverage);
    if (coverage->len > 0) g_string_printf(markdown, "```text\n%s```\n", coverage->str);
    append_pages(lint_findings(view->lint), place, markdown);
    if (markdown->len == 0) return NULL;
    return json_pack("{s{ss so}}", "contents", "kind", "markdown", "value", json_from_text(markdown->str));
}
