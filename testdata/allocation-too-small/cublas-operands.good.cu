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
    float *a = zeroed<float>(m * k), *b = zeroed<float>(k * n), *c = zeroed<float>(m * n);
    cublasSgemm(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m);
}

void stride_in_bytes() {
    const int n = 16, batch = 8;
    float *a = zeroed<float>(n * n * batch), *b = zeroed<float>(n * n), *c = zeroed<float>(n * n * batch);
    cublasSgemmStridedBatched(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, n * n, b, n, 0,
                              &zero, c, n, n * n, batch);
}

void every_other(int n) {
    float *x = zeroed<float>(2 * n);
    cublasSscal(new_handle(), n, &one, x, 2);
}

void wider_type() {
    __half *a = zeroed<__half>(32 * 32), *c = zeroed<__half>(32 * 32);
    cublasGemmEx(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, 32, 32, 32, &one, a, CUDA_R_16F, 32, a, CUDA_R_16F, 32, &zero, (void *)c,
                 CUDA_R_16F, 32, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

void download() {
    float *x = zeroed<float>(100), *host = (float *)malloc(100 * sizeof(float));
    cublasGetVector(100, sizeof(float), x, 1, host, 1);
}

void last_block_and_diagonal(int n) {
    float *a = zeroed<float>(2 * n * 2 * n), *c = zeroed<float>(n * n), sum;
    cublasHandle_t blas = new_handle();
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &one, a + 2 * n * n + n, 2 * n, a, 2 * n, &zero, c, n);
    cublasSasum(blas, n, c, n + 1, &sum);
    cublasScopy(blas, n, c, -1, a, 1);
    cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, a, 2 * n, &zero, (float *)nullptr, n, c, n);
}
