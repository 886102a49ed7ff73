#include "analyzer/disk/installed.h"

#include "analyzer/cuda/toolkit.h"

#include <glob.h>
#include <string.h>

bool is_installed_library(const char *folder, const char *linted_path) {
    g_autofree char *linted = g_canonicalize_filename(linted_path, NULL);
    if (toolkit_headers_version(folder)) return true;
    static const char *const marks[] = {"/site-packages/", "/dist-packages/",     "/include/python3",
                                        "/usr/include/",   "/usr/local/include/", "/usr/local/cuda",
                                        "/torch/include"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(folder, marks[i]) && !strstr(linted, marks[i])) return true;
    return false;
}

static const glob_t *system_folders(void) {
    static const char *const patterns[] = {"/usr/include",
                                           "/usr/include/c++/*",
                                           "/usr/include/*-linux-*",
                                           "/usr/include/*-linux-*/c++/*",
                                           "/usr/include/c++/*/*-linux*",
                                           "/usr/local/include"};
    static glob_t folders;
    static bool is_listed;
    for (size_t i = 0; !is_listed && i < G_N_ELEMENTS(patterns); i++)
        glob(patterns[i], GLOB_NOSORT | (i > 0 ? GLOB_APPEND : 0), NULL, &folders);
    is_listed = true;
    return &folders;
}

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool is_system_header(const char *name) {
    if (holds("/usr/include", name)) return true; // Most are there, which saves the listing.
    const glob_t *folders = system_folders();
    for (size_t i = 0; i < folders->gl_pathc; i++)
        if (holds(folders->gl_pathv[i], name)) return true;
    return false;
}

bool is_toolkit_header(const char *name) {
    static const char *const patterns[] = {"cuda.h",
                                           "cuda_runtime.h",
                                           "cuda_runtime_api.h",
                                           "cuda_fp*.h",
                                           "cuda_bf16.h",
                                           "cuda_*_interop.h",
                                           "cuda_profiler_api.h",
                                           "cuda_pipeline*.h",
                                           "cuda_occupancy.h",
                                           "cudaGL.h",
                                           "cudaEGL.h",
                                           "cudaTypedefs.h",
                                           "cuda/std/*",
                                           "cuda/atomic",
                                           "cuda/barrier",
                                           "cuda/pipeline",
                                           "driver_types.h",
                                           "device_launch_parameters.h",
                                           "cub/*",
                                           "thrust/*",
                                           "cublas.h",
                                           "cublas_v2.h",
                                           "cublas_api.h",
                                           "cublasLt.h",
                                           "cublasXt.h",
                                           "cufft.h",
                                           "cufftXt.h",
                                           "cufftw.h",
                                           "curand.h",
                                           "curand_kernel.h",
                                           "cusolver??.h",
                                           "cusparse.h",
                                           "cusparse_v2.h",
                                           "cupti*.h",
                                           "npp*.h",
                                           "nvtx3/*",
                                           "nvrtc.h",
                                           "nvjpeg.h",
                                           "nvml.h",
                                           "nv/target",
                                           "cuComplex.h",
                                           "cooperative_groups*",
                                           "mma.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_pattern_match_simple(patterns[i], name)) return true;
    return false;
}
