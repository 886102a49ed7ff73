// Enough of PyTorch's C++ interface for an extension's launches to parse and its kernels to be instantiated
// when PyTorch itself is missing. The file still counts as partial.
#if !defined(__CUDALINT_TORCH_H) && !__has_include(<c10/core/ScalarType.h>)
#define __CUDALINT_TORCH_H
#include "stand_in_types.h"

// A failed check ends the path, so its condition holds afterwards.
[[noreturn]] void __torch_fail();
#define TORCH_CHECK(condition, ...) \
    if (!(condition)) { \
        __torch_fail(); \
    }
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define TORCH_CHECK_EQ(a, b) TORCH_CHECK((a) == (b))
#define AT_ERROR(...) __torch_fail()
#define TORCH_WARN(...)
#define C10_CUDA_CHECK(call) \
    do { \
        if ((call) != cudaSuccess) __torch_fail(); \
    } while (0)
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK(call) TORCH_CHECK((call) == 0)
#define THCudaCheck C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define CUDA_KERNEL_ASSERT assert
#define C10_WARP_SIZE 32
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define C10_LAUNCH_BOUNDS_1 __launch_bounds__
#define C10_LAUNCH_BOUNDS_2 __launch_bounds__

// Registration code becomes a template that is never instantiated.
#define __TORCH_PASTE(a, b) a##b
#define __TORCH_MODULE(line, m) template <class Module> void __TORCH_PASTE(__torch_module_, line)(Module & m)
#define PYBIND11_MODULE(name, m) __TORCH_MODULE(__LINE__, m)
#define TORCH_LIBRARY(name, m) __TORCH_MODULE(__LINE__, m)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, m) __TORCH_MODULE(__LINE__, m)

// As in PyTorch: a switch that calls the lambda with scalar_t set to each type.
#define AT_DISPATCH_SWITCH(type, name, ...) \
    [&] { \
        switch (static_cast<at::ScalarType>(type)) { __VA_ARGS__ default : __torch_fail(); } \
    }()
#define AT_DISPATCH_CASE(type, ...) \
    case type: { \
        using scalar_t = typename at::__type_of<type>::result; \
        return __VA_ARGS__(); \
    }
#define AT_DISPATCH_CASE_FLOATING_TYPES(...) \
    AT_DISPATCH_CASE(at::kDouble, __VA_ARGS__) AT_DISPATCH_CASE(at::kFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) \
    AT_DISPATCH_CASE(at::kByte, __VA_ARGS__) \
    AT_DISPATCH_CASE(at::kChar, __VA_ARGS__) AT_DISPATCH_CASE(at::kShort, __VA_ARGS__) \
        AT_DISPATCH_CASE(at::kInt, __VA_ARGS__) AT_DISPATCH_CASE(at::kLong, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...) \
    AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)

#define __DISPATCH_0(CASES, type, name, ...) AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__))
#define __DISPATCH_1(CASES, a, type, name, ...) \
    AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__))
#define __DISPATCH_2(CASES, a, b, type, name, ...) \
    AT_DISPATCH_SWITCH(type, name, \
                       CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__))
#define __DISPATCH_3(CASES, a, b, c, type, name, ...) \
    AT_DISPATCH_SWITCH(type, name, \
                       CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__) \
                           AT_DISPATCH_CASE(c, __VA_ARGS__))

#define AT_DISPATCH_FLOATING_TYPES(...) __DISPATCH_0(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...) __DISPATCH_1(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...) __DISPATCH_2(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...) __DISPATCH_3(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...) AT_DISPATCH_FLOATING_TYPES_AND(at::kHalf, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...) __DISPATCH_0(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...) __DISPATCH_1(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) __DISPATCH_0(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...) __DISPATCH_1(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...) __DISPATCH_2(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...) __DISPATCH_3(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...) \
    AT_DISPATCH_SWITCH( \
        type, name, AT_DISPATCH_CASE(at::kHalf, __VA_ARGS__) AT_DISPATCH_CASE(at::kBFloat16, __VA_ARGS__))
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) \
    AT_DISPATCH_SWITCH(type, name, case at::kInt: { using index_t = int32_t; return __VA_ARGS__(); } case at::kLong: { using index_t = int64_t; return __VA_ARGS__(); })

template <class T> T gpuAtomicAdd(T *address, typename std::common_type<T>::type val);
template <class T> void gpuAtomicAddNoReturn(T *address, typename std::common_type<T>::type val);
at::Half atomicAdd(at::Half *address, at::Half val);
at::BFloat16 atomicAdd(at::BFloat16 *address, at::BFloat16 val);
template <class T> T THCCeilDiv(T a, T b);
template <class T> T WARP_SHFL(T value, int srcLane, int width = 32, unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL_UP(T value, unsigned delta, int width = 32, unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL_DOWN(T value, unsigned delta, int width = 32, unsigned mask = 0xffffffff);
template <class T> T WARP_SHFL_XOR(T value, int laneMask, int width = 32, unsigned mask = 0xffffffff);
#endif
