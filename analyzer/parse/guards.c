#include "analyzer/parse/guards.h"

#include "analyzer/disk/directives.h"
#include "analyzer/disk/installed.h"
#include "analyzer/parse/globs.h"
#include "analyzer/parse/invocation.h"

#include <string.h>

typedef struct {
    const char *name;
    const GPtrArray *folders;
    GHashTable *followed;  // The paths of the headers that were read.
    const char *last_word; // With `last_length`, the word before the one visited; NULL at first.
    size_t last_length;
    bool is_declared;
} Search;

static bool is_word(const char *word, size_t length, const char *wanted) {
    return length == strlen(wanted) && memcmp(word, wanted, length) == 0;
}

// A declared name follows `define`, a type or a struct's closing brace.
static bool follows_a_type(const Search *search, const char *word) {
    static const char *const others[] = {"return", "else",  "case",    "if",    "ifdef", "ifndef",
                                         "elif",   "undef", "defined", "endif", "const"};
    if (!search->last_word) return false;
    const char *at = word, *last_end = search->last_word + search->last_length;
    while (at > last_end && (at[-1] == ' ' || at[-1] == '\t' || at[-1] == '*')) at--;
    if (at > last_end) return at[-1] == '}';
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (is_word(search->last_word, search->last_length, others[i])) return false;
    const bool is_product =
        memchr(at, '*', (size_t)(word - at)) && g_ascii_isspace(*at) == g_ascii_isspace(word[-1]);
    return !is_product && !g_ascii_isdigit(*search->last_word);
}

static void note_word(const char *word, size_t length, void *data) {
    Search *search = data;
    search->is_declared |= is_word(word, length, search->name) && follows_a_type(search, word);
    search->last_word = word;
    search->last_length = length;
}

static bool declares(Search *search, const char *path, const char *text, size_t length);

static bool header_declares(Search *search, const char *includer, const char *header) {
    g_autofree char *beside = g_path_get_dirname(includer);
    for (guint i = 0; i <= search->folders->len; i++) {
        g_autofree char *folder = g_strconcat(i == 0 ? beside : search->folders->pdata[i - 1], "/", NULL);
        g_autofree char *path = g_canonicalize_filename(header, folder);
        g_autofree char *text = NULL;
        size_t length = 0;
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || is_installed_library(folder, includer) ||
            !g_file_get_contents(path, &text, &length, NULL))
            continue;
        return g_hash_table_add(search->followed, g_strdup(path)) && declares(search, path, text, length);
    }
    return false;
}

static bool declares(Search *search, const char *path, const char *text, size_t length) {
    search->last_word = NULL;
    words_scan(text, length, note_word, search);
    g_autoptr(GArray) directives = directives_scan(text, length);
    for (guint i = 0; i < directives->len && !search->is_declared; i++) {
        g_autofree char *header = directive_header(&g_array_index(directives, Directive, i));
        if (header && header_declares(search, path, header)) return true;
    }
    return search->is_declared;
}

// The macro that alone turns on the block that opens `text`, or NULL. One with a leading underscore is the
// compiler's.
static char *switch_of(const char *text, size_t length) {
    g_autoptr(GRegex) test = g_regex_new(
        "^(?|ifdef ([A-Za-z]\\w*)|(?:el)?if (?:defined\\b)?[\\s(]*([A-Za-z]\\w*)[\\s)]*(?:$|\\|\\|))",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GArray) directives = directives_scan(text, length);
    if (directives->len == 0) return NULL;
    const Directive *first = &g_array_index(directives, Directive, 0);
    g_autofree char *line = g_strconcat(first->name, " ", first->rest, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(test, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static Guard guard_in(Search *search, CXTranslationUnit translation, CXSourceRange skipped) {
    CXFile file = NULL;
    unsigned line = 0, start = 0, end = 0;
    clang_getFileLocation(clang_getRangeStart(skipped), &file, &line, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(skipped), NULL, NULL, NULL, &end);
    if (!file || end <= start || clang_Location_isInSystemHeader(clang_getRangeStart(skipped)))
        return (Guard){0};
    const char *text = clang_getFileContents(translation, file, NULL);
    g_autofree char *macro = text ? switch_of(text + start, end - start) : NULL;
    g_autofree char *spelled = take_clang_string(clang_getFileName(file));
    g_autofree char *path = g_canonicalize_filename(spelled, NULL);
    // A port to another GPU defines CUDA's names as its own.
    static const char *const ports[] = {"HIP*", "*_HIP*", "*ROCM*", "*MUSA*", "*SYCL*", NULL};
    if (!macro || matches_any(ports, macro) || !declares(search, path, text + start, end - start))
        return (Guard){0};
    return (Guard){g_steal_pointer(&macro), g_steal_pointer(&path)};
}

Guard guard_find(const ParseError *error, const GPtrArray *folders) {
    g_autofree char *name = error_undeclared_name(error);
    if (!name) return (Guard){0};
    g_autoptr(GHashTable) followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {.name = name, .folders = folders, .followed = followed};
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(error->translation);
    Guard guard = {0};
    for (unsigned i = 0; i < skipped->count && !guard.macro; i++)
        guard = guard_in(&search, error->translation, skipped->ranges[i]);
    clang_disposeSourceRangeList(skipped);
    return guard;
}

void guard_clear(Guard *guard) {
    g_free(guard->macro);
    g_free(guard->path);
}

static char *cuda_switch_in(const char *text, size_t length) {
    static const char PATTERN[] =
        "^#[ \\t]*if(?:def[ \\t]+|[ \\t]+defined[ \\t(]+|[ \\t]+)"
        "((?:\\w+_)?(?:USE|WITH|HAVE|HAS|ENABLE|GOOGLE)_(?:CUDA|GPU)|(?:CUDA|GPU)(?:_ENABLED)?)"
        "[ \\t)]*(?:/[/*]|[\\r\\n])";
    if (!memmem(text, length, "__global__", strlen("__global__")) &&
        !memmem(text, length, "<<<", strlen("<<<")))
        return NULL;
    g_autoptr(GRegex) regex = g_regex_new(PATTERN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match_full(regex, text, (gssize)length, 0, 0, &match, NULL) ? g_match_info_fetch(match, 1)
                                                                               : NULL;
}

char *guard_hiding_cuda(CXTranslationUnit translation) {
    g_autofree char *path = take_clang_string(clang_getTranslationUnitSpelling(translation));
    CXFile file = clang_getFile(translation, path);
    size_t length = 0;
    const char *text = file ? clang_getFileContents(translation, file, &length) : NULL;
    if (!text) return NULL;
    CXSourceRangeList *skipped = clang_getSkippedRanges(translation, file);
    char *macro = NULL;
    for (unsigned i = 0; i < skipped->count && !macro; i++) {
        unsigned start = 0, end = 0;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &start);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
        if (start < end && end <= length) macro = cuda_switch_in(text + start, end - start);
    }
    clang_disposeSourceRangeList(skipped);
    return macro;
}
