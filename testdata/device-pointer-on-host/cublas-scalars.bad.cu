#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdlib.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

static const float one = 1, zero = 0;

static cublasHandle_t new_handle() {
    cublasHandle_t blas;
    cublasCreate(&blas);
    return blas;
}

void result_on_the_device() {
    cublasHandle_t blas = new_handle();
    float *x = zeroed<float>(100), *result = zeroed<float>(1);
    cublasSdot(blas, 100, x, 1, x, 1, result); // expect: device-pointer-on-host
}
