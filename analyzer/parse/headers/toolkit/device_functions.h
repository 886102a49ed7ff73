// Barriers, warp functions, atomics and intrinsics. These are overloads, as in the toolkit, so that arguments
// convert the same way and a project's own overloads and templates don't clash with them.
#ifndef __DEVICE_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#include <stddef.h>
#include <vector_types.h>

void __syncthreads(), __syncwarp(unsigned mask = 0xffffffff);
int __syncthreads_count(int predicate), __syncthreads_and(int predicate), __syncthreads_or(int predicate);
void __threadfence(), __threadfence_block(), __threadfence_system();
void __trap(), __brkpt(), __nanosleep(unsigned ns);
void cudaGridDependencySynchronize(), cudaTriggerProgrammaticLaunchCompletion();
long long clock64();

unsigned __activemask(), __ballot_sync(unsigned mask, int predicate);
int __all_sync(unsigned mask, int predicate), __any_sync(unsigned mask, int predicate);
#define __SHUFFLES(T) \
    T __shfl_sync(unsigned mask, T var, int srcLane, int width = 32); \
    T __shfl_up_sync(unsigned mask, T var, unsigned delta, int width = 32); \
    T __shfl_down_sync(unsigned mask, T var, unsigned delta, int width = 32); \
    T __shfl_xor_sync(unsigned mask, T var, int laneMask, int width = 32); \
    unsigned __match_any_sync(unsigned mask, T value); \
    unsigned __match_all_sync(unsigned mask, T value, int *pred);
__SHUFFLES(int)
__SHUFFLES(unsigned)
__SHUFFLES(long)
__SHUFFLES(unsigned long)
__SHUFFLES(long long)
__SHUFFLES(unsigned long long)
__SHUFFLES(float)
__SHUFFLES(double)

#define __REDUCE(operation, T) T __reduce_##operation##_sync(unsigned mask, T value);
__REDUCE(add, int)
__REDUCE(min, int)
__REDUCE(max, int)
__REDUCE(add, unsigned)
__REDUCE(min, unsigned)
__REDUCE(max, unsigned)
__REDUCE(and, unsigned)
__REDUCE(or, unsigned)
__REDUCE(xor, unsigned)

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};
enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#define __ATOMIC(name, T) \
    T name(T *address, T val), name##_block(T *address, T val), name##_system(T *address, T val);
#define __ATOMIC_CAS(T) \
    T atomicCAS(T *address, T compare, T val), atomicCAS_block(T *address, T compare, T val), \
        atomicCAS_system(T *address, T compare, T val);
#define __ATOMIC_BITS(T) \
    __ATOMIC(atomicMin, T) \
    __ATOMIC(atomicMax, T) \
    __ATOMIC(atomicAnd, T) \
    __ATOMIC(atomicOr, T) \
    __ATOMIC(atomicXor, T)
#define __ATOMIC_INTEGER(T) \
    __ATOMIC(atomicAdd, T) \
    __ATOMIC(atomicExch, T) \
    __ATOMIC_CAS(T) \
    __ATOMIC_BITS(T)
__ATOMIC_INTEGER(int)
__ATOMIC_INTEGER(unsigned)
__ATOMIC_INTEGER(unsigned long long)
__ATOMIC_BITS(long long)
__ATOMIC_CAS(unsigned short)
__ATOMIC(atomicSub, int)
__ATOMIC(atomicSub, unsigned)
__ATOMIC(atomicInc, unsigned)
__ATOMIC(atomicDec, unsigned)
__ATOMIC(atomicAdd, float)
__ATOMIC(atomicExch, float)
#if __CUDA_ARCH__ >= 600
__ATOMIC(atomicAdd, double)
#endif
#if __CUDA_ARCH__ >= 900
__ATOMIC(atomicAdd, float2)
__ATOMIC(atomicAdd, float4)
#endif

#define __CACHED(T) \
    T __ldg(const T *ptr), __ldcg(const T *ptr), __ldca(const T *ptr), __ldcs(const T *ptr), \
        __ldlu(const T *ptr), __ldcv(const T *ptr); \
    void __stwb(T *ptr, T value), __stcg(T *ptr, T value), __stcs(T *ptr, T value), __stwt(T *ptr, T value);
__CACHED(char)
__CACHED(signed char)
__CACHED(unsigned char)
__CACHED(short)
__CACHED(unsigned short)
__CACHED(int)
__CACHED(unsigned)
__CACHED(long)
__CACHED(unsigned long)
__CACHED(long long)
__CACHED(unsigned long long)
__CACHED(float)
__CACHED(double)
__CACHED(char4)
__CACHED(uchar4)
__CACHED(short2)
__CACHED(short4)
__CACHED(int2)
__CACHED(int4)
__CACHED(uint2)
__CACHED(uint4)
__CACHED(float2)
__CACHED(float4)
__CACHED(double2)

unsigned __isGlobal(const void *ptr), __isShared(const void *ptr), __isConstant(const void *ptr),
    __isLocal(const void *ptr);
size_t __cvta_generic_to_shared(const void *ptr), __cvta_generic_to_global(const void *ptr);

int __popc(unsigned x), __popcll(unsigned long long x), __ffs(int x), __ffsll(long long x), __clz(int x),
    __clzll(long long x);
int __mul24(int x, int y), __mulhi(int x, int y), __hadd(int x, int y), __rhadd(int x, int y),
    __dp4a(int a, int b, int c);
unsigned __brev(unsigned x), __umul24(unsigned x, unsigned y), __umulhi(unsigned x, unsigned y),
    __sad(int x, int y, unsigned z), __usad(unsigned x, unsigned y, unsigned z),
    __dp4a(unsigned a, unsigned b, unsigned c), __fns(unsigned mask, unsigned base, int offset);
unsigned __byte_perm(unsigned x, unsigned y, unsigned s),
    __funnelshift_l(unsigned lo, unsigned hi, unsigned shift),
    __funnelshift_r(unsigned lo, unsigned hi, unsigned shift);
long long __mul64hi(long long x, long long y);
unsigned long long __brevll(unsigned long long x), __umul64hi(unsigned long long x, unsigned long long y);
#define __PACKED(name) unsigned name##2(unsigned a, unsigned b), name##4(unsigned a, unsigned b);
__PACKED(__vadd)
__PACKED(__vsub)
__PACKED(__vaddss)
__PACKED(__vsubss)
__PACKED(__vaddus)
__PACKED(__vsubus)
__PACKED(__vcmpeq)
__PACKED(__vcmpne)
__PACKED(__vmaxs)
__PACKED(__vmaxu)
__PACKED(__vmins)
__PACKED(__vminu)
__PACKED(__vabsdiffu)
__PACKED(__vsadu)

int __float_as_int(float x), __double2hiint(double x), __double2loint(double x);
unsigned __float_as_uint(float x);
long long __double_as_longlong(double x);
float __int_as_float(int x), __uint_as_float(unsigned x);
double __longlong_as_double(long long x), __hiloint2double(int hi, int lo);

#define __ROUNDED(Result, name, ...) \
    Result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__);
__ROUNDED(float, __fadd, float, float)
__ROUNDED(float, __fsub, float, float)
__ROUNDED(float, __fmul, float, float)
__ROUNDED(float, __fdiv, float, float)
__ROUNDED(float, __fmaf, float, float, float)
__ROUNDED(float, __frcp, float)
__ROUNDED(float, __fsqrt, float)
__ROUNDED(double, __dadd, double, double)
__ROUNDED(double, __dsub, double, double)
__ROUNDED(double, __dmul, double, double)
__ROUNDED(double, __ddiv, double, double)
__ROUNDED(double, __fma, double, double, double)
__ROUNDED(double, __drcp, double)
__ROUNDED(double, __dsqrt, double)
__ROUNDED(int, __float2int, float)
__ROUNDED(unsigned, __float2uint, float)
__ROUNDED(long long, __float2ll, float)
__ROUNDED(unsigned long long, __float2ull, float)
__ROUNDED(int, __double2int, double)
__ROUNDED(unsigned, __double2uint, double)
__ROUNDED(long long, __double2ll, double)
__ROUNDED(float, __int2float, int)
__ROUNDED(float, __uint2float, unsigned)
__ROUNDED(float, __ll2float, long long)
__ROUNDED(float, __ull2float, unsigned long long)
__ROUNDED(float, __double2float, double)
__ROUNDED(double, __ll2double, long long)
float __frsqrt_rn(float x), __fdividef(float x, float y), __saturatef(float x);
double __int2double_rn(int x), __uint2double_rn(unsigned x);
#endif
