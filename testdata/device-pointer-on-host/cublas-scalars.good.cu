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
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSdot(blas, 100, x, 1, x, 1, result);
}

void mode_is_the_callers(cublasHandle_t blas) {
    float *x = zeroed<float>(100);
    cublasSscal(blas, 99, x, x + 1, 1);
}

void configure(cublasHandle_t blas);

void mode_is_set_out_of_sight() {
    cublasHandle_t blas = new_handle();
    configure(blas);
    float *x = zeroed<float>(100);
    cublasSscal(blas, 99, x, x + 1, 1);
}
