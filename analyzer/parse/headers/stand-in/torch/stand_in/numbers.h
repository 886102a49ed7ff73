// The narrow floating-point types, and complex numbers.
#pragma once
#include "macros.h"

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define __TORCH_CONVERTS(Type, Native) \
    Type(const Native &value); \
    __TORCH_TO_##Type operator Native() const;
#define __TORCH_TO_Half
#define __TORCH_TO_BFloat16 explicit
#else
#define __TORCH_CONVERTS(Type, Native)
#endif

#define __TORCH_MIXED(Result, Type, Other, operation) \
    Result operator operation(Type a, Other b); \
    Result operator operation(Other a, Type b);
#define __TORCH_ARITHMETIC(Type, operation) \
    Type operator operation(const Type &a, const Type &b); \
    Type &operator operation## = (Type & a, const Type &b); \
    float &operator operation## = (float &a, const Type &b); \
    __TORCH_MIXED(float, Type, float, operation) \
    __TORCH_MIXED(double, Type, double, operation) \
    __TORCH_MIXED(Type, Type, int, operation) \
    __TORCH_MIXED(Type, Type, int64_t, operation)
#define __TORCH_COMPARISON(Type, operation) \
    template <class T, std::enable_if_t<std::is_same_v<T, Type>, int> = 0> \
    bool operator operation(const T &a, const T &b);

#define __TORCH_FLOAT(Type, Bits, conversions) \
    namespace c10 { \
    struct alignas(sizeof(Bits)) Type { \
        Bits x; \
        struct from_bits_t {}; \
        static constexpr from_bits_t from_bits() { return {}; } \
        Type() = default; \
        constexpr Type(Bits bits, from_bits_t) : x(bits) {} \
        Type(float value); \
        operator float() const; \
        conversions \
    }; \
    Type operator-(const Type &a); \
    __TORCH_ARITHMETIC(Type, +) \
    __TORCH_ARITHMETIC(Type, -) \
    __TORCH_ARITHMETIC(Type, *) \
    __TORCH_ARITHMETIC(Type, /) \
    __TORCH_COMPARISON(Type, <) \
    __TORCH_COMPARISON(Type, >) \
    __TORCH_COMPARISON(Type, <=) \
    __TORCH_COMPARISON(Type, >=) \
    __TORCH_COMPARISON(Type, ==) \
    __TORCH_COMPARISON(Type, !=) \
    }
#define __TORCH_LIMITS(Type, DIGITS, LEAST, MOST, LOWEST, EPSILON, INFINITE) \
    template <> struct std::numeric_limits<c10::Type> { \
        static constexpr bool is_specialized = true, is_signed = true, is_integer = false, \
                              has_infinity = INFINITE != 0, has_quiet_NaN = true; \
        static constexpr int digits = DIGITS; \
        static constexpr c10::Type min() { return {LEAST, {}}; } \
        static constexpr c10::Type max() { return {MOST, {}}; } \
        static constexpr c10::Type lowest() { return {LOWEST, {}}; } \
        static constexpr c10::Type epsilon() { return {EPSILON, {}}; } \
        static constexpr c10::Type infinity() { return {INFINITE, {}}; } \
        static c10::Type quiet_NaN(); \
    };

__TORCH_FLOAT(Half, uint16_t, __TORCH_CONVERTS(Half, __half))
__TORCH_FLOAT(BFloat16, uint16_t, __TORCH_CONVERTS(BFloat16, __nv_bfloat16))
__TORCH_FLOAT(Float8_e5m2, uint8_t, )
__TORCH_FLOAT(Float8_e4m3fn, uint8_t, )
__TORCH_FLOAT(Float8_e5m2fnuz, uint8_t, )
__TORCH_FLOAT(Float8_e4m3fnuz, uint8_t, )
__TORCH_FLOAT(Float8_e8m0fnu, uint8_t, )
__TORCH_LIMITS(Half, 11, 0x0400, 0x7bff, 0xfbff, 0x1400, 0x7c00)
__TORCH_LIMITS(BFloat16, 8, 0x0080, 0x7f7f, 0xff7f, 0x3c00, 0x7f80)
__TORCH_LIMITS(Float8_e5m2, 3, 0x04, 0x7b, 0xfb, 0x34, 0x7c)
__TORCH_LIMITS(Float8_e4m3fn, 4, 0x08, 0x7e, 0xfe, 0x20, 0)
__TORCH_LIMITS(Float8_e4m3fnuz, 4, 0x08, 0x7f, 0xff, 0x28, 0)

namespace c10 {
#ifdef __CUDACC__
Half __ldg(const Half *ptr);
BFloat16 __ldg(const BFloat16 *ptr);
#endif

template <class T> struct alignas(2 * sizeof(T)) complex {
    using value_type = T;
    T real_ = T(0), imag_ = T(0);
    constexpr complex() = default;
    constexpr complex(const T &re, const T &im = T()) : real_(re), imag_(im) {}
    template <class U> complex(const complex<U> &other);
    template <class U> explicit complex(const std::complex<U> &other);
    template <class U> explicit operator std::complex<U>() const;
    explicit operator bool() const;
    T real() const, imag() const;
    void real(T value), imag(T value);
    complex &operator=(T re), operator-() const;
    complex &operator+=(const complex &), &operator-=(const complex &), &operator*=(const complex &),
        &operator/=(const complex &);
};

#define __TORCH_COMPLEX_OPERATOR(Result, operation) \
    template <class T> Result operator operation(const complex<T> &a, const complex<T> &b); \
    template <class T> \
    Result operator operation(const complex<T> &a, const typename complex<T>::value_type &b); \
    template <class T> \
    Result operator operation(const typename complex<T>::value_type &a, const complex<T> &b);
__TORCH_COMPLEX_OPERATOR(complex<T>, +)
__TORCH_COMPLEX_OPERATOR(complex<T>, -)
__TORCH_COMPLEX_OPERATOR(complex<T>, *)
__TORCH_COMPLEX_OPERATOR(complex<T>, /)
__TORCH_COMPLEX_OPERATOR(bool, ==)
__TORCH_COMPLEX_OPERATOR(bool, !=)

template <class T> struct is_complex : std::false_type {};
template <class T> struct is_complex<complex<T>> : std::true_type {};
template <class T> struct scalar_value_type {
    using type = T;
};
template <class T> struct scalar_value_type<complex<T>> : scalar_value_type<T> {};
template <class To, class From> To convert(From value);
} // namespace c10

#define __TORCH_COMPLEX_FUNCTION(name) template <class T> c10::complex<T> name(const c10::complex<T> &z);
namespace c10_complex_math {
__TORCH_COMPLEX_FUNCTION(exp)
__TORCH_COMPLEX_FUNCTION(log)
__TORCH_COMPLEX_FUNCTION(sqrt)
__TORCH_COMPLEX_FUNCTION(sin)
__TORCH_COMPLEX_FUNCTION(cos)
__TORCH_COMPLEX_FUNCTION(tanh)
template <class T, class Power> c10::complex<T> pow(const c10::complex<T> &z, const Power &power);
} // namespace c10_complex_math
using c10_complex_math::exp, c10_complex_math::log, c10_complex_math::sqrt, c10_complex_math::sin,
    c10_complex_math::cos, c10_complex_math::tanh, c10_complex_math::pow;

namespace std {
using c10_complex_math::exp, c10_complex_math::log, c10_complex_math::sqrt, c10_complex_math::sin,
    c10_complex_math::cos, c10_complex_math::tanh, c10_complex_math::pow;
__TORCH_COMPLEX_FUNCTION(conj)
template <class T> T real(const c10::complex<T> &z);
template <class T> T imag(const c10::complex<T> &z);
template <class T> T abs(const c10::complex<T> &z);
template <class T> T arg(const c10::complex<T> &z);
template <class T> T norm(const c10::complex<T> &z);
} // namespace std
