// The text and concise formats, which open each line as a compiler does so that editors can jump to it.
#include "driver/report/report.h"

#include "driver/error.h"
#include "rules/rule.h"

#include <string.h>

// Of a longer line, as in generated code, only the part around the finding is shown.
enum { LONGEST_LINE_SHOWN = 200, BYTES_SHOWN_BEFORE = 60, TAB_WIDTH = 4 };

typedef enum { STYLE_NOTE, STYLE_WARNING, STYLE_ERROR, STYLE_BOLD, STYLE_MARK, STYLE_PLAIN } Style;

typedef struct {
    const RunReport *report;
    GString *out;
} Printer;

static void print(const Printer *printer, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void print(const Printer *printer, Style style, const char *format, ...) {
    static const char *const codes[] = {[STYLE_NOTE] = "1;36",
                                        [STYLE_WARNING] = "1;35",
                                        [STYLE_ERROR] = "1;31",
                                        [STYLE_BOLD] = "1",
                                        [STYLE_MARK] = "1;32"};
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    bool styled = printer->report->color && style != STYLE_PLAIN;
    if (styled) g_string_append_printf(printer->out, "\033[%sm", codes[style]);
    append_printable(printer->out, text, strlen(text));
    if (styled) g_string_append(printer->out, "\033[0m");
}

// A sentence may quote code that is wrapped over lines.
static void print_sentence(const Printer *printer, const char *sentence) {
    g_autofree char *one_line = g_strdelimit(g_strdup(sentence), "\t\r\n", ' ');
    print(printer, STYLE_PLAIN, "%s", one_line);
}

static void print_heading(const Printer *printer, SourceRange range, Severity severity, const char *message) {
    static const Style styles[] = {
        [SEVERITY_NOTE] = STYLE_NOTE, [SEVERITY_WARNING] = STYLE_WARNING, [SEVERITY_ERROR] = STYLE_ERROR};
    if (range.file) print(printer, STYLE_BOLD, "%s:%u:%u: ", range.file, range.line, range.column);
    print(printer, styles[severity], "%s: ", severity_name(severity));
    print_sentence(printer, message);
}

// Appends a piece of a line, and returns how many cells of a terminal it takes.
static size_t append_cells(GString *out, const char *start, size_t length) {
    g_autoptr(GString) piece = g_string_new_len(start, (gssize)length);
    g_autofree char *tab = g_strnfill(TAB_WIDTH, ' ');
    g_string_replace(piece, "\t", tab, 0);
    size_t first = out->len, cells = 0;
    append_printable(out, piece->str, piece->len);
    for (const char *at = out->str + first; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iszerowidth(character)) cells += g_unichar_iswide(character) ? 2 : 1;
    }
    return cells;
}

static void print_snippet(const Printer *printer, SourceRange range) {
    SourceLine line =
        source_text_line(sources_text(printer->report->plan->sources, range.file, NULL), range.line);
    if (!line.start || range.column == 0 || range.column - 1 > line.length) return;
    size_t start = range.column - 1;
    size_t first =
        line.length > LONGEST_LINE_SHOWN && start > BYTES_SHOWN_BEFORE ? start - BYTES_SHOWN_BEFORE : 0;
    size_t last = MIN(line.length, first + LONGEST_LINE_SHOWN);
    size_t end = range.end_line > range.line ? last : MIN(MAX(range.end_column, range.column) - 1, last);

    GString *out = printer->out;
    size_t line_start = out->len;
    g_string_append_printf(out, "%5u | ", range.line);
    int gutter = (int)(out->len - line_start - strlen("| "));
    size_t indent = first > 0 ? append_cells(out, "...", strlen("...")) : 0;
    indent += append_cells(out, line.start + first, start - first);
    size_t width = append_cells(out, line.start + start, end - start);
    append_cells(out, line.start + end, last - end);
    g_string_append_printf(out, "%s\n%*s| %*s", last < line.length ? "..." : "", gutter, "", (int)indent, "");
    g_autofree char *underline = g_strnfill(MAX(width, 1) - 1, '~');
    print(printer, STYLE_MARK, "^%s", underline);
    g_string_append_c(out, '\n');
}

static void print_first_line(const Printer *printer, const Finding *finding) {
    print_heading(printer, finding->range, finding->severity, finding->message);
    g_string_append_printf(printer->out, " [%s]\n", rule_name(finding->rule));
}

static void print_details(const Printer *printer, const Finding *finding) {
    print_snippet(printer, finding->range);
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        print_heading(printer, place->range, SEVERITY_NOTE, place->message);
        g_string_append_c(printer->out, '\n');
        print_snippet(printer, place->range);
    }
    if (!finding->help) return;
    print(printer, STYLE_MARK, "help: ");
    print_sentence(printer, finding->help);
    g_string_append_c(printer->out, '\n');
}

static void print_all(const RunReport *report, bool detailed, GString *out) {
    Printer printer = {report, out};
    for (guint i = 0; i < report->diagnostics->len; i++) {
        const Diagnostic *diagnostic = report->diagnostics->pdata[i];
        if (detailed && i > 0) g_string_append_c(out, '\n');
        print_first_line(&printer, diagnostic->finding);
        if (detailed) print_details(&printer, diagnostic->finding);
        if (diagnostic->confirmation_text) g_string_append(out, diagnostic->confirmation_text);
    }
}

void report_text(const RunReport *report, GString *out) {
    print_all(report, true, out);
}

void report_concise(const RunReport *report, GString *out) {
    print_all(report, false, out);
}

void report_why(const RunReport *report, GString *out) {
    const Why *why = report->why;
    for (guint i = 0; i < why->sentences->len; i++)
        append_printable_line(out, "%s:%u: %s", why->place.file, why->place.line,
                              (const char *)why->sentences->pdata[i]);
}
