// Atomic operations for every type of element.
#pragma once
#include <torch/stand_in/numbers.h>

#define __TORCH_ATOMIC(Result, name) template <class T> Result name(T *address, std::common_type_t<T> val);
__TORCH_ATOMIC(T, gpuAtomicAdd)
__TORCH_ATOMIC(T, gpuAtomicMul)
__TORCH_ATOMIC(T, gpuAtomicMax)
__TORCH_ATOMIC(T, gpuAtomicMin)
__TORCH_ATOMIC(void, gpuAtomicAddNoReturn)

at::Half atomicAdd(at::Half *address, at::Half val);
at::BFloat16 atomicAdd(at::BFloat16 *address, at::BFloat16 val);
void atomicAdd(uint8_t *address, uint8_t val), atomicAdd(int8_t *address, int8_t val),
    atomicAdd(int16_t *address, int16_t val), atomicAdd(int64_t *address, int64_t val),
    atomicAdd(bool *address, bool val);
template <class T> void atomicAdd(c10::complex<T> *address, c10::complex<T> val);
