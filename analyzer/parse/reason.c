// Words the reason that a file is partial. A missing header goes first, as it explains the other errors.
#include "analyzer/parse/reason.h"

#include "analyzer/disk/nearby.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/invocation.h"

#include <string.h>

static const char *const toolkit_headers[] = {"cuda*",
                                              "cub/*",
                                              "thrust/*",
                                              "cublas*",
                                              "cufft*",
                                              "curand*",
                                              "cusolver*",
                                              "cusparse*",
                                              "cupti*",
                                              "npp*",
                                              "nvtx3/*",
                                              "nvrtc*",
                                              "nvjpeg*",
                                              "nvml*",
                                              "nv/*",
                                              "cuComplex*",
                                              "cooperative_groups*",
                                              "mma.h",
                                              NULL};
static const char *const cxx_library_headers[] = {"new",     "cmath",    "cstdlib", "type_traits",
                                                  "stdio.h", "string.h", NULL};
static const char *const torch_headers[] = {"torch/*", "ATen/*", "c10/*", NULL};

static char *header_remedy(const char *header, const char *linted_path, bool has_toolkit) {
    if (matches_any(cxx_library_headers, header)) return g_strdup("install the C++ library's headers (g++)");
    if (matches_any(torch_headers, header)) return g_strdup("add PyTorch's include folders with -- -I DIR");
    g_autofree char *folder = find_nearby(header, linted_path);
    if (folder) return g_strdup_printf("add -- -I %s", folder);
    if (!has_toolkit && matches_any(toolkit_headers, header))
        return g_strdup("name a CUDA toolkit with --cuda-path DIR, or add its folder with -- -I DIR");
    return g_strdup("add its folder with -- -I DIR");
}

static char *error_remedy(const ParseError *error, bool has_toolkit) {
    g_autoptr(GRegex) undeclared_macro =
        g_regex_new("^use of undeclared identifier '([A-Z][A-Z0-9_]+)'", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    if (error_suggests_cxx20(error)) return g_strdup("if this is C++20, add -- -std=c++20");
    if (g_regex_match(undeclared_macro, message, 0, &match)) {
        g_autofree char *macro = g_match_info_fetch(match, 1);
        return g_strdup_printf("if the build defines it, add -- -D%s=VALUE", macro);
    }
    if (!has_toolkit && error_is_failed_lookup(error))
        return g_strdup("if the toolkit declares it, name one with --cuda-path DIR");
    if (error_is_failed_lookup(error))
        return g_strdup(
            "give the build's -D, -I and -include flags after --, or lint the file that includes this one");
    return g_strdup("if nvcc accepts it, give the build's -D, -I and -std flags after --, or use -p");
}

static void append_place(GString *reason, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned line = 0;
    clang_getExpansionLocation(location, &file, &line, NULL, NULL);
    if (!file || clang_Location_isInSystemHeader(location)) return;
    g_autofree char *path = take_clang_string(clang_getFileName(file));
    g_string_append_printf(reason, "%s:%u: ", path, line);
}

char *reason_describe(const GArray *errors, const char *linted_path, bool has_toolkit) {
    const ParseError *error = errors_first(errors, ERROR_MISSING_HEADER);
    if (!error) error = errors_first(errors, ERROR_IN_USER_CODE);
    if (!error) return NULL;

    GString *reason = g_string_new(NULL);
    append_place(reason, error->location);
    bool is_header = error->kind == ERROR_MISSING_HEADER;
    g_string_append_printf(reason, is_header ? "header '%s' not found" : "%s", error->message);
    guint count = errors_count(errors, ERROR_IN_USER_CODE);
    if (count > 1 && !is_header) g_string_append_printf(reason, " (and %u more)", count - 1);
    g_autofree char *remedy = is_header ? header_remedy(error->message, linted_path, has_toolkit)
                                        : error_remedy(error, has_toolkit);
    g_string_append_printf(reason, "; %s", remedy);
    return g_string_free(reason, FALSE);
}
