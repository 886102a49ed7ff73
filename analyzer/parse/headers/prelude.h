// Read ahead of every file, as nvcc reads cuda_runtime.h. It makes clang accept nvcc's dialect.
#pragma clang system_header

// nvcc doesn't overload on __host__ and __device__, nor ask a function's declarations to agree on them.
// With every function on both sides, neither does clang. The attributes as written stay in the tree.
#pragma clang force_cuda_host_device begin

// Under -O the C library would swap memcpy and printf for checked forms with other names.
#pragma push_macro("_FORTIFY_SOURCE")
#undef _FORTIFY_SOURCE
#include <features.h>
#pragma pop_macro("_FORTIFY_SOURCE")

#define __NV_NO_HOST_COMPILER_CHECK 1
#define __DEVICE_LAUNCH_PARAMETERS_H__

#if __CUDACC_VER_MAJOR__ >= 13
#include "retired_properties.h"
#endif

// The runtime's functions keep their plain names: no cudaMemcpy_ptds, no cudaGetDeviceProperties_v2.
#pragma push_macro("CUDA_API_PER_THREAD_DEFAULT_STREAM")
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <cuda_runtime.h>
#pragma pop_macro("CUDA_API_PER_THREAD_DEFAULT_STREAM")
#undef cudaGetDeviceProperties
extern "C" cudaError_t cudaGetDeviceProperties(cudaDeviceProp *prop, int device);

// Too much code uses CUDA 12's forms of these to wait for retired.h. Templates yield to a project's own
// shims.
#if __CUDACC_VER_MAJOR__ >= 13
template <class = void>
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice, int device);
template <class = void>
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice, cudaStream_t stream = 0);
#endif

extern "C" {
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
}
__device__ const int warpSize = 32;

// Clang's own attribute rejects a type with a constructor. Like __shared__, thread_local gives a local
// static storage and yet goes with `static` and `extern`.
#undef __shared__
#define __shared__ thread_local __attribute__((annotate("shared")))
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

// Of all attributes, libclang shows only an annotation's arguments.
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((annotate("launch_bounds", __VA_ARGS__)))
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("cluster_dims", ##__VA_ARGS__)))
#undef __block_size__
#define __CUDALINT_EXTENTS(...) , __VA_ARGS__
#define __CUDALINT_SHAPES(block, cluster, ...) __CUDALINT_EXTENTS block __CUDALINT_EXTENTS cluster
#define __block_size__(...) \
    __attribute__((annotate("block_size" __CUDALINT_SHAPES(__VA_ARGS__, (1, 1, 1), ))))

// A keyword to clang. CUDA 12's macro breaks the C++ library's __attribute__((__noinline__)).
#undef __noinline__

// Clang takes this only when it generates device code.
#undef __grid_constant__
#define __grid_constant__

// A project that needs these flags shouldn't have to repeat them.
#ifndef __CUDACC_EXTENDED_LAMBDA__
#define __CUDACC_EXTENDED_LAMBDA__ 1
#endif
#ifndef __CUDACC_RELAXED_CONSTEXPR__
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#endif

// Built into nvcc.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
#define __NV_ATOMIC(name) \
    template <class T, class... Arguments> T __nv_atomic_##name(T *address, Arguments...);
__NV_ATOMIC(load)
__NV_ATOMIC(load_n)
__NV_ATOMIC(store)
__NV_ATOMIC(store_n)
__NV_ATOMIC(exchange)
__NV_ATOMIC(exchange_n)
__NV_ATOMIC(compare_exchange)
__NV_ATOMIC(compare_exchange_n)
#define __NV_ATOMIC_UPDATE(name) \
    __NV_ATOMIC(name) \
    __NV_ATOMIC(fetch_##name)
__NV_ATOMIC_UPDATE(add)
__NV_ATOMIC_UPDATE(sub)
__NV_ATOMIC_UPDATE(min)
__NV_ATOMIC_UPDATE(max)
__NV_ATOMIC(fetch_and)
__NV_ATOMIC(fetch_or)
__NV_ATOMIC(fetch_xor)
template <class... Arguments> void __nv_atomic_thread_fence(Arguments...);
template <class... Arguments> void __nv_tex_surf_handler(const char *, Arguments...);
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#endif

// nvcc preprocesses with GCC, whose version is that of its C++ library. Clang calls itself GCC 4.2, and the C
// library must go on believing so, or it would use what clang lacks.
#ifdef _GLIBCXX_RELEASE
#undef __GNUC__
#undef __GNUG__
#undef __GNUC_PREREQ
#define __GNUC__ _GLIBCXX_RELEASE
#define __GNUG__ _GLIBCXX_RELEASE
#define __GNUC_PREREQ(major, minor) ((major) * 100 + (minor) <= 402)
#endif
