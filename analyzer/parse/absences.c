#include "analyzer/parse/absences.h"

#include "analyzer/disk/directives.h"
#include "analyzer/parse/globs.h"
#include "analyzer/parse/libraries.h"

#include <string.h>

// Each of the other names of these headers leads to it.
static const char *const stand_ins[] = {"helper_cuda.h",   "helper_math.h",  "Python.h",
                                        "mpi.h",           "nccl.h",         "nvml.h",
                                        "gflags/gflags.h", "glog/logging.h", "opencv2/opencv.hpp",
                                        "mex.h",           "gtest/gtest.h",  "boost/test/unit_test.hpp"};

void absences_note_stand_ins(GArray *errors, const GPtrArray *files) {
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        if (!has_read_stand_in(files, stand_ins[i])) continue;
        const ParseError error = {ERROR_MISSING_HEADER, clang_getNullLocation(), NULL, g_strdup(stand_ins[i]),
                                  0};
        g_array_append_val(errors, error);
    }
}

// Whether an error may be for want of something that the real header has.
static bool falls_short(const char *stand_in, const GArray *errors) {
    for (guint i = 0; i < errors->len; i++) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind != ERROR_IN_USER_CODE) continue;
        g_auto(GStrv) parts = g_strsplit(error->message, "'", -1);
        for (char **part = parts; part[0] && part[1]; part += 2)
            if (library_may_declare(library_of(stand_in), part[1])) return true;
    }
    return false;
}

typedef struct {
    CXTranslationUnit translation;
    const Library *library;
    bool is_tested;
} MacroSearch;

static void note_word(const char *word, size_t length, void *data) {
    MacroSearch *search = data;
    g_autofree char *lower = g_ascii_strdown(word, (gssize)length);
    search->is_tested |=
        matches_any(search->library->declares, lower) || matches_any(search->library->macros, lower);
}

// A condition may test one of the library's macros itself, or through one of the project's.
static void search_file(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                        CXClientData data) {
    MacroSearch *search = data;
    if (clang_Location_isInSystemHeader(clang_getLocationForOffset(search->translation, file, 0))) return;
    size_t length = 0;
    const char *text = clang_getFileContents(search->translation, file, &length);
    g_autoptr(GArray) directives = directives_scan(text ? text : "", length);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        const char *rest = directive->rest;
        const bool is_definition = g_str_equal(directive->name, "define");
        if (is_definition) rest += word_length(rest);
        if (is_definition || strstr(directive->name, "if")) words_scan(rest, strlen(rest), note_word, search);
    }
}

// Where a system header misses it, clang is silent about each use of what that then fails to declare.
static bool is_unused_library(const ParseError *missing) {
    MacroSearch search = {missing->translation, library_of(missing->message), false};
    if (!search.library || clang_Location_isInSystemHeader(missing->location)) return false;
    clang_getInclusions(missing->translation, search_file, &search);
    return !search.is_tested;
}

void absences_drop_harmless(GArray *errors, bool hides_types) {
    const bool is_whole = !hides_types && !errors_first(errors, ERROR_IN_USER_CODE);
    for (guint i = errors->len; i-- > 0;) {
        const ParseError *error = &g_array_index(errors, ParseError, i);
        if (error->kind != ERROR_MISSING_HEADER) continue;
        if (error->translation ? is_whole && is_unused_library(error) : !falls_short(error->message, errors))
            g_array_remove_index(errors, i);
    }
}
