// Mathematics for float and double under one name.
#pragma once
#include <torch/stand_in/macros.h>

#define __TORCH_MATH(T) \
    T abs(T), ceil(T), exp(T), floor(T), log(T), log1p(T), normcdf(T), rsqrt(T), sqrt(T), tan(T), tanh(T), \
        copysign(T, T), max(T, T), min(T, T), pow(T, T); \
    void sincos(T x, T *sine, T *cosine);

namespace c10::cuda::compat {
__TORCH_MATH(float)
__TORCH_MATH(double)
} // namespace c10::cuda::compat
