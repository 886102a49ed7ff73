// Finds the CUDA toolkit, as NVIDIA's installers, Linux distributions, conda and pip lay it out.
#include "analyzer/cuda/toolkit.h"

#include <stdlib.h>
#include <string.h>

#if defined(__aarch64__)
static const char *const include_dirs[] = {"include", "targets/sbsa-linux/include",
                                           "targets/aarch64-linux/include"};
#else
static const char *const include_dirs[] = {"include", "targets/x86_64-linux/include"};
#endif

int toolkit_headers_version(const char *include_dir) {
    static const char definition[] = "#define CUDART_VERSION";
    g_autofree char *compiler_header = g_build_filename(include_dir, "crt", "host_defines.h", NULL);
    g_autofree char *runtime_header = g_build_filename(include_dir, "cuda_runtime_api.h", NULL);
    if (!g_file_test(compiler_header, G_FILE_TEST_IS_REGULAR)) return 0;
    g_autoptr(GMappedFile) file = g_mapped_file_new(runtime_header, FALSE, NULL);
    if (!file || !g_mapped_file_get_length(file)) return 0;
    const char *text = g_mapped_file_get_contents(file);
    size_t length = g_mapped_file_get_length(file);
    const char *found = memmem(text, length, definition, strlen(definition));
    if (!found) return 0;
    found += strlen(definition);
    g_autofree char *number = g_strndup(found, MIN(16, (size_t)(text + length - found)));
    return (int)strtol(number, NULL, 10);
}

static Toolkit *toolkit_at(const char *root) {
    if (!root || !*root) return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(include_dirs); i++) {
        g_autofree char *include_dir = g_build_filename(root, include_dirs[i], NULL);
        int version = toolkit_headers_version(include_dir);
        if (!version) continue;
        Toolkit *toolkit = g_new0(Toolkit, 1);
        toolkit->root = g_canonicalize_filename(root, NULL);
        toolkit->include_dir = g_canonicalize_filename(include_dir, NULL);
        toolkit->version = version;
        g_autofree char *nvcc = g_build_filename(toolkit->root, "bin", "nvcc", NULL);
        if (g_file_test(nvcc, G_FILE_TEST_IS_EXECUTABLE)) toolkit->nvcc = g_steal_pointer(&nvcc);
        return toolkit;
    }
    return NULL;
}

static Toolkit *toolkit_of_nvcc_on_path(void) {
    g_autofree char *nvcc = g_find_program_in_path("nvcc");
    g_autofree char *target = nvcc ? realpath(nvcc, NULL) : NULL;
    if (!target) return NULL;
    g_autofree char *root = g_canonicalize_filename("../..", target);
    return toolkit_at(root);
}

Toolkit *toolkit_find(const char *cuda_path, GError **error) {
    if (g_strcmp0(cuda_path, "none") == 0) return NULL;
    if (cuda_path) {
        Toolkit *toolkit = toolkit_at(cuda_path);
        if (!toolkit)
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                        "no CUDA toolkit at '%s': it lacks include/cuda_runtime_api.h or include/crt/",
                        cuda_path);
        return toolkit;
    }
    Toolkit *toolkit = toolkit_at(g_getenv("CUDA_HOME"));
    if (!toolkit) toolkit = toolkit_at(g_getenv("CUDA_PATH"));
    if (!toolkit) toolkit = toolkit_of_nvcc_on_path();
    static const char *const usual_places[] = {"/usr/local/cuda", "/opt/cuda", "/usr"};
    for (size_t i = 0; !toolkit && i < G_N_ELEMENTS(usual_places); i++) toolkit = toolkit_at(usual_places[i]);
    return toolkit;
}

void toolkit_free(Toolkit *toolkit) {
    if (!toolkit) return;
    g_free(toolkit->root);
    g_free(toolkit->include_dir);
    g_free(toolkit->nvcc);
    g_free(toolkit);
}
