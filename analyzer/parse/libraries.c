#include "analyzer/parse/libraries.h"

#include "analyzer/parse/globs.h"

#include <glib.h>

static const Library libraries[] = {
    {"MPI", {"mpi.h", "mpi-ext.h"}, {"mpi*", "ompi*", "open_mpi"}, {NULL}},
    {"OpenGL", {"GL/*", "GLES*/*", "EGL/*"}, {"gl*", "egl*", "wgl*"}, {NULL}},
    {"GLFW", {"GLFW/*"}, {"gl*"}, {NULL}},
    {"Vulkan", {"vulkan/*"}, {"vk*", "pfn_vk*"}, {NULL}},
    {"cuDNN", {"cudnn.h", "cudnn_frontend.h"}, {"cudnn*"}, {NULL}},
    {"NCCL", {"nccl.h"}, {"nccl*"}, {NULL}},
    {"NVML", {"nvml.h"}, {"nvml*"}, {NULL}},
    {"Python", {"Python.h"}, {"py*", "_py*", "meth_*"}, {NULL}},
    {"MATLAB", {"mex.h", "tmwtypes.h", "gpu/mxGPUArray.h"}, {NULL}, {"mx_*", "matlab_*"}},
    {"GoogleTest", {"gtest/*", "gmock/*"}, {NULL}, {"gtest_*", "instantiate_*", "*typed_test*"}},
    {"Catch2", {"catch2/*", "catch.hpp"}, {NULL}, {"catch_*", "*test_case*"}},
    {"doctest", {"doctest/*", "doctest.h"}, {NULL}, {"doctest_*", "test_*"}},
    {"Windows",
     {"?indows.h", "conio.h", "tchar.h", "SDKDDKVer.h"},
     {NULL},
     {"winapi*", "winver", "max_path", "_t"}},
    {"gflags", {"gflags/*"}, {NULL}, {"gflags_*"}},
    {"glog", {"glog/*"}, {NULL}, {"glog_*", "*check*", "log"}},
    {"{fmt}", {"fmt/*"}, {NULL}, {"fmt_*"}},
    {"PyTorch", {"torch/*", "ATen/*", "c10/*"}, {NULL}, {"*"}},
    {"CUTLASS", {"cutlass/*", "cute/*"}, {NULL}, {"cutlass_*", "cute_*"}},
    {"OpenCV", {"opencv2/*"}, {NULL}, {"cv_*", "*opencv*"}},
    {"Boost", {"boost/*"}, {NULL}, {"boost_*"}},
    {"Eigen", {"Eigen/*"}, {NULL}, {"eigen_*"}},
};

const Library *library_of(const char *header) {
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (matches_any(libraries[i].headers, header)) return &libraries[i];
    return NULL;
}

bool library_is_pytorch(const Library *library) {
    return library && g_str_equal(library->name, "PyTorch");
}

bool library_may_declare(const Library *library, const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return !library || !*library->declares || matches_any(library->declares, lower);
}
