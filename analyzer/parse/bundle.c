#include "analyzer/parse/bundle.h"

#include <clang-c/Index.h>
#include <dlfcn.h>
#include <glib.h>
#include <glob.h>
#include <stdbool.h>
#include <stdlib.h>

char *clang_resource_dir(void) {
    Dl_info library;
    if (dladdr((void *)clang_createIndex, &library)) {
        g_autofree char *folder = g_path_get_dirname(library.dli_fname);
        g_autofree char *beside = g_build_filename(folder, "clang", "22", NULL);
        char *found = realpath(beside, NULL);
        if (found) return found;
    }
    return g_strdup(LIBCLANG_RESOURCE_DIR);
}

// Clang chooses among the GCCs by their start files, even one that was installed without its g++.
static bool every_gcc_has_cxx_headers(void) {
    glob_t start_files;
    bool has_headers = glob("/usr/lib*/gcc/*-linux*/*/crtbegin.o", GLOB_NOSORT, NULL, &start_files) == 0;
    for (size_t i = 0; has_headers && i < start_files.gl_pathc; i++) {
        g_autofree char *folder = g_path_get_dirname(start_files.gl_pathv[i]);
        g_autofree char *version = g_path_get_basename(folder);
        g_autofree char *header = g_build_filename("/usr/include/c++", version, "cstdlib", NULL);
        has_headers = g_file_test(header, G_FILE_TEST_EXISTS);
    }
    globfree(&start_files);
    return has_headers;
}

char *needed_cxx_library_dir(void) {
    g_autofree char *resources = clang_resource_dir();
    g_autofree char *folder = g_build_filename(resources, "c++", NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR) || every_gcc_has_cxx_headers()) return NULL;
    return g_steal_pointer(&folder);
}
