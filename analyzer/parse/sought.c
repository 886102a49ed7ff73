#include "analyzer/parse/sought.h"

#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/invocation.h"

#include <string.h>

#define PROBE "has_include"

typedef struct {
    CXTranslationUnit translation;
    Texts texts;
    GHashTable *scanned; // Of CXFile.
    GPtrArray *names;
    bool is_complete;
} Search;

// The argument of the next __has_include in `text`, or of a macro that wraps it, such as FMT_HAS_INCLUDE.
static const char *next_probe(const char *text) {
    for (const char *at = text; (at = strcasestr(at, PROBE));) {
        at += strlen(PROBE);
        if (g_ascii_strncasecmp(at, "_next", strlen("_next")) == 0) at += strlen("_next");
        at += strspn(at, "_ \t");
        if (*at == '(') return at + 1 + strspn(at + 1, " \t");
    }
    return NULL;
}

// A wrapper's definition asks for nothing itself.
static const char *first_probe(const Directive *directive) {
    const char *probe = next_probe(directive->rest);
    const char *first_word_end = directive->rest + strcspn(directive->rest, "( \t");
    const bool is_wrapper = probe && g_str_equal(directive->name, "define") &&
                            strcasestr(directive->rest, PROBE) < first_word_end;
    return is_wrapper || g_str_equal(directive->name, "error") ? NULL : probe;
}

bool probes_beside_its_file(const Directive *directive) {
    for (const char *probe = first_probe(directive); probe; probe = next_probe(probe))
        if (*probe != '<') return true;
    return false;
}

// False unless `text` opens with a name in quotes or angle brackets. `beside` is NULL if nothing is read from
// there.
static bool note_name(const char *text, const char *beside, GPtrArray *names) {
    if (*text != '"' && *text != '<') return false;
    g_autofree char *name = g_strndup(text + 1, strcspn(text + 1, *text == '<' ? ">" : "\""));
    g_autofree char *neighbour = beside && *text == '"' ? g_build_filename(beside, name, NULL) : NULL;
    if (!neighbour || !g_file_test(neighbour, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(names, g_steal_pointer(&name));
    return true;
}

void sought_probes(const Directive *directive, GPtrArray *names) {
    for (const char *probe = first_probe(directive); probe; probe = next_probe(probe))
        note_name(probe, NULL, names);
}

static void scan_file(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                      CXClientData data) {
    Search *search = data;
    if (!g_hash_table_add(search->scanned, file)) return;
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    size_t length = 0;
    g_autofree char *on_disk = NULL;
    // Clang finds a file's text by a walk over every macro expansion, which for Thrust takes seconds in all.
    const bool reads_disk = search->texts == TEXTS_ON_DISK && !g_str_has_prefix(path, EMBEDDED_ROOT);
    if (reads_disk) search->is_complete &= g_file_get_contents(path, &on_disk, &length, NULL);
    const char *text = reads_disk ? on_disk : clang_getFileContents(search->translation, file, &length);
    if (!text) return;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GArray) directives = directives_scan(text, length);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        // An #include of a macro is left out: clang tells of its header whether it is found or missing.
        if (g_str_equal(directive->name, "include") || g_str_equal(directive->name, "import"))
            note_name(directive->rest, folder, search->names);
        else if (g_str_equal(directive->name, "include_next"))
            note_name(directive->rest, NULL, search->names);
        for (const char *probe = first_probe(directive); probe; probe = next_probe(probe))
            search->is_complete &= note_name(probe, NULL, search->names);
    }
}

bool sought_names(CXTranslationUnit translation, Texts texts, GPtrArray *names) {
    g_autoptr(GHashTable) scanned = g_hash_table_new(NULL, NULL);
    Search search = {translation, texts, scanned, names, true};
    clang_getInclusions(translation, scan_file, &search);
    return search.is_complete;
}
