// cuRAND's common generators, on the device and from the host.
#ifndef __CUDALINT_CURAND_H
#define __CUDALINT_CURAND_H
#include <cuda_runtime.h>

#ifdef __cplusplus
typedef struct alignas(8) curandStateXORWOW {
    unsigned __state[12];
} curandStateXORWOW_t, curandState_t, curandState;
typedef struct alignas(16) curandStatePhilox4_32_10 {
    unsigned __state[16];
} curandStatePhilox4_32_10_t;
template <class State>
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 State *state);
template <class State> unsigned curand(State *state);
template <class State> float curand_uniform(State *state);
template <class State> float curand_normal(State *state);
template <class State> double curand_uniform_double(State *state);
template <class State> double curand_normal_double(State *state);
template <class State> float2 curand_normal2(State *state);
uint4 curand4(curandStatePhilox4_32_10_t *state);
float4 curand_uniform4(curandStatePhilox4_32_10_t *state), curand_normal4(curandStatePhilox4_32_10_t *state);
#endif

typedef enum curandStatus { CURAND_STATUS_SUCCESS } curandStatus_t;
typedef enum curandRngType {
    CURAND_RNG_PSEUDO_DEFAULT = 100,
    CURAND_RNG_PSEUDO_XORWOW = 101
} curandRngType_t;
typedef struct curandGenerator_st *curandGenerator_t;
curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type);
curandStatus_t curandDestroyGenerator(curandGenerator_t generator);
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed);
curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count);
curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                    float stddev);
#endif
