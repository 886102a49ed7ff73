// The arithmetic on vectors of NVIDIA's samples.
#ifndef HELPER_MATH_H
#define HELPER_MATH_H
#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define __VECTOR_OPERATOR(Vector, T, operation) \
    Vector operator operation(Vector, Vector), operator operation(Vector, T), operator operation(T, Vector); \
    void operator operation## = (Vector &, Vector), operator operation## = (Vector &, T);
#define __VECTOR(Vector, T) \
    __VECTOR_OPERATOR(Vector, T, +) \
    __VECTOR_OPERATOR(Vector, T, -) \
    __VECTOR_OPERATOR(Vector, T, *) \
    Vector make_##Vector(T), clamp(Vector, T, T), clamp(Vector, Vector, Vector); \
    T dot(Vector, Vector);
#define __VECTORS(n) \
    __VECTOR(float##n, float) \
    __VECTOR(int##n, int) \
    __VECTOR(uint##n, uint) \
    __VECTOR_OPERATOR(float##n, float, /) \
    float##n operator-(float##n &), make_float##n(int##n), make_float##n(uint##n), \
        fminf(float##n, float##n), fmaxf(float##n, float##n), lerp(float##n, float##n, float), \
        normalize(float##n), floorf(float##n), fracf(float##n), fmodf(float##n, float##n), fabs(float##n); \
    int##n operator-(int##n &), make_int##n(float##n), make_int##n(uint##n), min(int##n, int##n), \
        max(int##n, int##n), abs(int##n); \
    uint##n make_uint##n(int##n), min(uint##n, uint##n), max(uint##n, uint##n); \
    float length(float##n);
#define __SCALAR(T) \
    T clamp(T, T, T); \
    T##2 make_##T##2(T##3); \
    T##3 make_##T##3(T##2, T = 0), make_##T##3(T##4); \
    T##4 make_##T##4(T##3, T = 0);

__VECTORS(2)
__VECTORS(3)
__VECTORS(4)
__SCALAR(float)
__SCALAR(int)
__SCALAR(uint)
float lerp(float, float, float), fracf(float), smoothstep(float, float, float);
float3 cross(float3, float3), reflect(float3, float3);
#endif
