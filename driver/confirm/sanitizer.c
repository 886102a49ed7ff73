// Reads compute-sanitizer's output, in which a report is a line followed by indented ones.
#include "driver/confirm/sanitizer.h"

#include <inttypes.h>
#include <string.h>

enum { REPORT_LINES = 3 };

#define PREFIX "========= "
#define COMMON_OPTIONS "--report-api-errors", "no", "--show-backtrace", "device", "--print-limit", "1000"

static const struct {
    const char *opening; // Of a report, as a regular expression.
    const char *options[16];
} tools[] = {
    // Without padding, an overrun can land in the next allocation unseen.
    [SANITIZER_MEMCHECK] = {"Invalid __", {"--tool", "memcheck", "--padding", "4096", COMMON_OPTIONS}},
    [SANITIZER_RACECHECK] = {"[^\n]*(?:hazard detected|Race reported)",
                             {"--tool", "racecheck", "--racecheck-report", "all", COMMON_OPTIONS}},
    [SANITIZER_SYNCCHECK] = {"Barrier error", {"--tool", "synccheck", COMMON_OPTIONS}},
};

const char *const *sanitizer_options(Sanitizer sanitizer) {
    return tools[sanitizer].options;
}

static bool names_place(const char *report, SourceRange place) {
    if (!place.file) return false;
    g_autofree char *file = g_path_get_basename(place.file);
    g_autofree char *needle = g_strdup_printf("%s:%" PRIu32, file, place.line);
    for (const char *at = strstr(report, needle); at; at = strstr(at + 1, needle))
        if (!g_ascii_isdigit(at[strlen(needle)])) return true;
    return false;
}

static bool names_finding(const char *report, const Finding *finding) {
    for (unsigned i = 0; i < finding->related->len; i++)
        if (names_place(report, g_array_index(finding->related, RelatedPlace, i).range)) return true;
    return names_place(report, finding->range);
}

static char *on_one_line(const char *report) {
    g_auto(GStrv) lines = g_strsplit(report, "\n", REPORT_LINES + 1);
    GString *joined = g_string_new(NULL);
    for (size_t i = 0; i < REPORT_LINES && lines[i] && *lines[i]; i++)
        g_string_append_printf(joined, "%s%s", i ? " " : "", g_strstrip(lines[i] + strlen(PREFIX)));
    return g_string_free(joined, false);
}

char *sanitizer_report(const Program *program, const char *output, bool on_flagged_line) {
    // The look-ahead makes sure that a report still being printed is not read in part.
    g_autofree char *pattern =
        g_strdup_printf("^" PREFIX "%s.*\n(?:" PREFIX " .*\n)++(?=.*\n)", tools[program->sanitizer].opening);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *report = g_match_info_fetch(match, 0);
        if (!on_flagged_line || names_finding(report, program->finding)) return on_one_line(report);
    }
    return NULL;
}
