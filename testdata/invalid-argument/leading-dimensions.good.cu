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

// C = A B, with all three stored by rows.
void by_rows() {
    const int m = 96, n = 32, k = 16;
    float *a = zeroed<float>(m * k), *b = zeroed<float>(k * n), *c = zeroed<float>(m * n);
    cublasSgemm(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
}

void any_sizes(cublasHandle_t blas, const float *a, const float *b, float *c, int m, int n, int k) {
    const float alpha = 1, beta = 0;
    cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &alpha, a, k, b, k, &beta, c, m);
}

void transposed_vector() {
    float *a = zeroed<float>(200 * 50), *x = zeroed<float>(200), *y = zeroed<float>(50);
    cublasSgemv(new_handle(), CUBLAS_OP_T, 200, 50, &one, a, 200, x, 1, &zero, y, 1);
}

void transpose() {
    float *a = zeroed<float>(40 * 70), *c = zeroed<float>(70 * 40);
    cublasSgeam(new_handle(), CUBLAS_OP_T, CUBLAS_OP_N, 70, 40, &one, a, 40, &zero, c, 70, c, 70);
}

void given_apart(cublasHandle_t blas, const float *a, int lda, float *c, int m, int n) {
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, &one, a, lda, a, n, &zero, c, m);
}

void checked_square(cublasHandle_t blas, const float *a, float *c, int m, int n) {
    if (m != n) return;
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, &one, a, n, a, n, &zero, c, n);
}

bool expects_the_error(float *a) {
    return cublasSgemv(new_handle(), CUBLAS_OP_N, 8, 8, &one, a, 4, a, 1, &zero, a, 1) == CUBLAS_STATUS_INVALID_VALUE;
}
