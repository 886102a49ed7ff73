#include "analyzer/parse/warm_up.h"

#include <clang-c/Index.h>
#include <glib.h>

// Registers LLVM's targets, builds the tables of options and binds the library's calls.
void parse_warm_up(void) {
    static const char text[] = "template <class T> T twice(T x) { return 2 * x; } int four = twice(2);";
    static const char *const arguments[] = {"-nostdinc"};
    struct CXUnsavedFile file = {"/warm-up.cpp", text, sizeof text - 1};
    CXIndex index = clang_createIndex(1, 0);
    clang_disposeTranslationUnit(
        clang_parseTranslationUnit(index, file.Filename, arguments, G_N_ELEMENTS(arguments), &file, 1, 0));
    clang_disposeIndex(index);
}
