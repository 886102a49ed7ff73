#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdlib.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

void upload() {
    float host[64] = {}, *device = zeroed<float>(64);
    cublasSetVector(64, sizeof(float), device, 1, host, 1); // expect: memcpy-direction
}
