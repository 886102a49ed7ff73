// A parsed file, and what the lowering and the worker ask of it.
#include "analyzer/parse/unit.h"

#include "analyzer/disk/tree.h"
#include "analyzer/parse/attempt.h"
#include "analyzer/parse/embedded_headers.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/losses.h"
#include "analyzer/parse/reason.h"
#include "analyzer/parse/sought.h"

#include <stdlib.h>
#include <string.h>

struct ParsedUnit {
    CXIndex index;
    Attempt *parse;
    HeaderFinder *finder;
    char *path, *header_tree;
    bool has_toolkit;
    GArray *user_declarations;
    GPtrArray *dependencies; // Borrows its strings.
};

static enum CXChildVisitResult note_declaration(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    ParsedUnit *unit = data;
    if (!clang_isPreprocessing(cursor.kind) && unit_is_user_code(unit, cursor))
        g_array_append_val(unit->user_declarations, cursor);
    return CXChildVisit_Continue;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_dependencies(ParsedUnit *unit) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_extend(files, unit->parse->files, NULL, NULL);
    g_ptr_array_extend(files, (GPtrArray *)finder_files_consulted(unit->finder), NULL, NULL);
    g_ptr_array_sort(files, compare_paths);
    for (guint i = 0; i < files->len; i++) {
        bool is_repeat = i > 0 && strcmp(files->pdata[i], files->pdata[i - 1]) == 0;
        if (!is_repeat && !g_str_has_prefix(files->pdata[i], EMBEDDED_ROOT))
            g_ptr_array_add(unit->dependencies, files->pdata[i]);
    }
}

ParsedUnit *parse_file(const ParseOptions *options, GError **error) {
    g_autoptr(ParsedUnit) unit = g_new0(ParsedUnit, 1);
    unit->index = clang_createIndex(/*excludeDeclarationsFromPCH=*/1, /*displayDiagnostics=*/0);
    unit->path = g_strdup(options->path);
    unit->has_toolkit = options->toolkit != NULL;
    unit->user_declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    unit->dependencies = g_ptr_array_new();
    unit->header_tree = g_strdup(options->header_tree);
    unit->finder = finder_new(options);
    unit->parse = attempt_best(unit->index, options, unit->finder);
    if (!unit->parse) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "clang gave up on it; check the flags after --, such as -std and -include");
        return NULL;
    }
    list_dependencies(unit);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->parse->translation), note_declaration, unit);
    return g_steal_pointer(&unit);
}

void unit_free(ParsedUnit *unit) {
    if (!unit) return;
    g_array_unref(unit->user_declarations);
    g_ptr_array_unref(unit->dependencies);
    attempt_free(unit->parse);
    clang_disposeIndex(unit->index);
    finder_free(unit->finder);
    g_free(unit->header_tree);
    g_free(unit->path);
    g_free(unit);
}

CXTranslationUnit unit_translation(const ParsedUnit *unit) {
    return unit->parse->translation;
}

const GArray *unit_user_declarations(const ParsedUnit *unit) {
    return unit->user_declarations;
}

bool unit_is_user_code(const ParsedUnit *unit, CXCursor cursor) {
    (void)unit;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    return !clang_equalLocations(location, clang_getNullLocation()) &&
           !clang_Location_isInSystemHeader(location);
}

bool unit_misses_header(const ParsedUnit *unit) {
    return errors_first(unit->parse->errors, ERROR_MISSING_HEADER) != NULL;
}

void unit_excuse_error(ParsedUnit *unit, CXSourceLocation location) {
    GArray *errors = unit->parse->errors;
    for (guint i = errors->len; i-- > 0;)
        if (clang_equalLocations(g_array_index(errors, ParseError, i).location, location))
            g_array_remove_index(errors, i);
}

static Reason reason_of(const ParsedUnit *unit) {
    return reason_new(unit->parse, &(Surroundings){unit->path, unit->header_tree, unit->has_toolkit});
}

char *unit_partial_reason(const ParsedUnit *unit) {
    g_auto(Reason) reason = reason_of(unit);
    return g_steal_pointer(&reason.text);
}

static json_t *valid_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return json_string(valid);
}

static json_t *describe_header_tree(const ParsedUnit *unit) {
    g_auto(GStrv) names = finder_names_asked(unit->finder);
    if (!*names) return NULL;
    qsort((void *)names, g_strv_length(names), sizeof *names, compare_paths);
    json_t *asked = json_array(), *found = json_array();
    for (char **name = names; *name; name++) {
        json_array_append_new(asked, valid_text(*name));
        const char *path = g_hash_table_lookup(finder_found(unit->finder)->paths, *name);
        g_autofree char *forwarder = g_build_filename(FOUND_HEADERS, *name, NULL);
        if (path && g_ptr_array_find_with_equal_func(unit->parse->files, forwarder, g_str_equal, NULL))
            json_array_append_new(found,
                                  json_pack("{so so}", "name", valid_text(*name), "path", valid_text(path)));
    }
    g_autofree char *digest = tree_digest(unit->header_tree, (const char *const *)names);
    json_t *definitions = json_array();
    for (guint i = 0; i < unit->parse->definitions->len; i++)
        json_array_append_new(definitions, valid_text(unit->parse->definitions->pdata[i]));
    return json_pack("{so ss so so}", "names", asked, "digest", digest, "found", found, "definitions",
                     definitions);
}

json_t *unit_describe(const ParsedUnit *unit) {
    g_auto(Reason) reason = reason_of(unit);
    g_autofree char *lost = reason.text ? losses_describe_first(unit->parse->translation,
                                                                unit->user_declarations, unit->parse->errors)
                                        : NULL;
    return json_pack("{so* so* so*}", "cause", valid_text(reason.cause), "lost", valid_text(lost),
                     "header_tree", describe_header_tree(unit));
}

const GPtrArray *unit_dependencies(const ParsedUnit *unit) {
    return unit->dependencies;
}

HeaderSearch unit_header_search(ParsedUnit *unit) {
    Attempt *parse = unit->parse;
    for (guint i = 0; i < parse->errors->len; i++) {
        const ParseError *error = &g_array_index(parse->errors, ParseError, i);
        if (error->kind == ERROR_MISSING_HEADER) g_ptr_array_add(parse->sought, g_strdup(error->message));
    }
    const ParseError *missing = reason_missing_header(parse->errors);
    return (HeaderSearch){sought_names(parse->translation, TEXTS_IN_MEMORY, parse->sought) ? parse->sought
                                                                                           : NULL,
                          parse->folders, missing ? missing->message : NULL};
}

ParseStats unit_stats(const ParsedUnit *unit) {
    return unit->parse->stats;
}
