// half and bfloat16, which have the same operations under different names.
#if !defined(__CUDA_FP16_H__) && defined(__cplusplus)
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
#include <cuda_runtime.h>
#include <device_functions.h>
#include <stdint.h>

#define __HALF_BINARY(T, operation) \
    T operator operation(const T &, const T &), &operator operation## = (T &, const T &);
#define __HALF_ARITHMETIC(T, suffix) \
    __HALF_BINARY(T, +) \
    __HALF_BINARY(T, -) \
    __HALF_BINARY(T, *) \
    __HALF_BINARY(T, /) \
    T operator-(const T &), operator+(const T &); \
    bool operator==(const T &, const T &), \
    operator!=(const T &, const T &), operator<(const T &, const T &), operator>(const T &, const T &), \
                                                                       operator<=(const T &, const T &), \
                                                                       operator>=(const T &, const T &); \
    T __hadd##suffix(T, T), __hsub##suffix(T, T), __hmul##suffix(T, T), __hmax##suffix(T, T), \
        __hmin##suffix(T, T), __hfma##suffix(T, T, T), __hneg##suffix(T), __habs##suffix(T), \
        __h##suffix##div(T, T); \
    T h##suffix##exp(T), h##suffix##exp2(T), h##suffix##log(T), h##suffix##sqrt(T), h##suffix##rsqrt(T), \
        h##suffix##rcp(T), h##suffix##sin(T), h##suffix##cos(T), h##suffix##rint(T), h##suffix##floor(T), \
        h##suffix##ceil(T); \
    T atomicAdd(T *address, T val); \
    __SHUFFLES(T) \
    __CACHED(T)

#define __HALF_TYPES(T, name) \
    struct alignas(2) T##_raw { \
        unsigned short x; \
    }; \
    struct alignas(2) T { \
        T() = default; \
        T(T##_raw); \
        T(float); \
        T(double); \
        T(int); \
        T(unsigned); \
        T(long); \
        T(unsigned long); \
        T(long long); \
        T(unsigned long long); \
        operator T##_raw() const; \
        operator float() const; \
        operator int() const; \
        operator unsigned() const; \
        operator bool() const; \
\
      private: \
        unsigned short __x; \
    }; \
    struct alignas(4) T##2 { \
        T x, y; \
        T##2() = default; \
        T##2(const T &x, const T &y); \
    }; \
    __HALF_ARITHMETIC(T, ) \
    __HALF_ARITHMETIC(T##2, 2) \
    bool __heq(T, T), __hne(T, T), __hlt(T, T), __hgt(T, T), __hle(T, T), __hge(T, T), __hisnan(T); \
    int __hisinf(T); \
    __ROUNDED(T, __float2##name, float) \
    __ROUNDED(T, __int2##name, int) \
    __ROUNDED(T, __uint2##name, unsigned) \
    __ROUNDED(int, __##name##2int, T) \
    T __float2##name(float), __double2##name(double), __low2##name(T##2), __high2##name(T##2), \
        __ushort_as_##name(unsigned short), __short_as_##name(short); \
    T##2 make_##name##2(T, T), __halves2##name##2(T, T), __##name##2##name##2(T), __low2##name##2(T##2), \
        __high2##name##2(T##2), __float2##name##2_rn(float), __floats2##name##2_rn(float, float), \
        __float22##name##2_rn(float2), __lowhigh2highlow(T##2), __lows2##name##2(T##2, T##2), \
        __highs2##name##2(T##2, T##2); \
    float __##name##2float(T), __low2float(T##2), __high2float(T##2); \
    float2 __##name##22float2(T##2); \
    unsigned __hgt2_mask(T##2, T##2); \
    unsigned short __##name##_as_ushort(T); \
    short __##name##_as_short(T);

__HALF_TYPES(__half, half)
__HALF_TYPES(__nv_bfloat16, bfloat16)

// The 8-bit formats only store and convert.
#define __TINY_FLOAT(name) \
    struct name { \
        unsigned char __x; \
        name() = default; \
        template <class T> explicit name(T); \
        template <class T> explicit operator T() const; \
    };
__TINY_FLOAT(__nv_fp8_e4m3)
__TINY_FLOAT(__nv_fp8_e5m2)
__TINY_FLOAT(__nv_fp8_e8m0)
__TINY_FLOAT(__nv_fp4_e2m1)
typedef unsigned char __nv_fp8_storage_t;
__nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x);

typedef __half half, nv_half;
typedef __half2 half2, nv_half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
