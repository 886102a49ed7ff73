#include "driver/flags/compilers.h"

#include "driver/files.h"

#include <string.h>

static bool is_named(const char *program, const char *const *patterns) {
    g_autofree char *name = g_path_get_basename(program);
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name)) return true;
    return false;
}

static bool is_launcher(const char *program) {
    static const char *const names[] = {"ccache", "sccache",  "buildcache", "distcc",
                                        "icecc",  "cudalint", NULL};
    return is_named(program, names);
}

bool is_nvcc(const char *program) {
    static const char *const names[] = {"nvcc", "nvcc-*", "nvcc_*", "nvcc.*", NULL};
    return is_named(program, names);
}

bool is_cxx_compiler(const char *program) {
    static const char *const names[] = {"*++*", NULL};
    return is_named(program, names);
}

bool is_compiler_or_launcher(const char *program) {
    static const char *const names[] = {"clang", "clang-*", "*clang++*", "*gcc", "gcc-*",
                                        "*g++",  "g++-*",   "cc",        "c++",  NULL};
    if (is_cuda_source(program) || is_host_source(program) || is_header(program)) return false;
    return is_launcher(program) || is_nvcc(program) || is_named(program, names);
}

const char *const *skip_launchers(const char *const *argv) {
    // A launcher's own options, such as ccache's compiler_check=content, come before the compiler.
    while (*argv && is_launcher(*argv))
        for (argv++; *argv && !is_compiler_or_launcher(*argv) && (**argv == '-' || strchr(*argv, '='));)
            argv++;
    if (!*argv || is_compiler_or_launcher(*argv)) return argv;
    for (const char *const *at = argv; *at && **at != '-'; at++)
        if (is_nvcc(*at) && is_compiler_or_launcher(*at) && !strchr(*at, '=')) return at;
    return argv;
}

char *toolkit_of_nvcc(const char *nvcc, const char *directory) {
    g_autofree char *path = strchr(nvcc, '/') ? path_absolute(directory, nvcc) : g_find_program_in_path(nvcc);
    if (!path) return NULL;
    g_autofree char *root = g_canonicalize_filename("../..", path_identity(path));
    g_autofree char *header = g_build_filename(root, "include", "cuda_runtime.h", NULL);
    return g_file_test(header, G_FILE_TEST_EXISTS) ? g_steal_pointer(&root) : NULL;
}
