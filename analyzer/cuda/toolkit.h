// Finds the CUDA toolkit.
#pragma once

#include <glib.h>

typedef struct {
    char *root;
    char *include_dir; // Holds cuda_runtime.h.
    char *nvcc;        // NULL for a toolkit of headers alone.
    int version;       // As CUDART_VERSION: 12090 is 12.9.
} Toolkit;

// The toolkit at `cuda_path`; or, when that is NULL, the first of CUDA_HOME, CUDA_PATH, the nvcc on PATH
// and the usual places. NULL when there is none or `cuda_path` is "none". Only a `cuda_path` that holds
// no toolkit sets `error`.
Toolkit *toolkit_find(const char *cuda_path, GError **error);
void toolkit_free(Toolkit *toolkit);

// 0 unless the folder holds the runtime's headers and the compiler's, which are packaged apart.
int toolkit_headers_version(const char *include_dir);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolkit, toolkit_free)
