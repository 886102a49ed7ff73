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

void result_of_the_wrong_shape() {
    const int m = 64, n = 48, k = 16;
    float *a = zeroed<float>(m * k), *b = zeroed<float>(k * n), *c = zeroed<float>(m * k);
    cublasSgemm(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m); // expect: allocation-too-small
}

void stride_in_bytes() {
    const int n = 16, batch = 8;
    float *a = zeroed<float>(n * n * batch), *b = zeroed<float>(n * n), *c = zeroed<float>(n * n * batch);
    cublasSgemmStridedBatched(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, n * n * sizeof(float), b, n, 0, // expect: allocation-too-small #2
                              &zero, c, n, n * n, batch);
}

void every_other(int n) {
    float *x = zeroed<float>(n);
    cublasSscal(new_handle(), n, &one, x, 2); // expect: allocation-too-small #3
}

void wider_type() {
    __half *a = zeroed<__half>(32 * 32), *c = zeroed<__half>(32 * 32);
    cublasGemmEx(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, 32, 32, 32, &one, a, CUDA_R_16F, 32, a, CUDA_R_16F, 32, &zero, (void *)c, // expect: allocation-too-small #4
                 CUDA_R_32F, 32, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

void download() {
    float *x = zeroed<float>(100), *host = (float *)malloc(100);
    cublasGetVector(100, sizeof(float), x, 1, host, 1); // expect: allocation-too-small #5
}
