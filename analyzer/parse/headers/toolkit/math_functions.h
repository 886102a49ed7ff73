// What the toolkit adds to the C library's mathematics.
#ifndef __MATH_FUNCTIONS_H__
#define __MATH_FUNCTIONS_H__
#include <math.h>

extern "C" {
#define __UNARY(name) \
    double name(double x) noexcept; \
    float name##f(float x) noexcept;
__UNARY(rsqrt)
__UNARY(rcbrt)
__UNARY(sinpi)
__UNARY(cospi)
__UNARY(erfinv)
__UNARY(erfcinv)
__UNARY(erfcx)
__UNARY(normcdf)
__UNARY(normcdfinv)
float __expf(float x) noexcept, __exp10f(float x) noexcept, __logf(float x) noexcept,
    __log2f(float x) noexcept, __log10f(float x) noexcept, __sinf(float x) noexcept, __cosf(float x) noexcept,
    __tanf(float x) noexcept, __tanhf(float x) noexcept, __powf(float x, float y) noexcept;
void __sincosf(float x, float *sptr, float *cptr) noexcept;
}
float rsqrt(float x), fdividef(float x, float y), rhypotf(float x, float y),
    norm3df(float a, float b, float c), rnorm3df(float a, float b, float c);
void sincos(float x, float *sptr, float *cptr), sincospif(float x, float *sptr, float *cptr),
    sincospi(double x, double *sptr, double *cptr);

#define __EXTREMES(T) T min(T a, T b), max(T a, T b);
#define __MIXED_EXTREMES(Narrow, Wide) \
    __EXTREMES(Narrow) \
    __EXTREMES(Wide) \
    Wide min(Narrow a, Wide b), min(Wide a, Narrow b), max(Narrow a, Wide b), max(Wide a, Narrow b);
__MIXED_EXTREMES(int, unsigned)
__MIXED_EXTREMES(long, unsigned long)
__MIXED_EXTREMES(long long, unsigned long long)
__MIXED_EXTREMES(float, double)
unsigned umin(unsigned a, unsigned b), umax(unsigned a, unsigned b);
long long llmin(long long a, long long b), llmax(long long a, long long b);
unsigned long long ullmin(unsigned long long a, unsigned long long b),
    ullmax(unsigned long long a, unsigned long long b);
#endif
