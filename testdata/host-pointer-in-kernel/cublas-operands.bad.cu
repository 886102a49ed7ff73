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

void host_vector() {
    float *x = (float *)calloc(100, sizeof(float));
    cublasSscal(new_handle(), 100, &one, x, 1); // expect: host-pointer-in-kernel
}

void mode_left_on() {
    cublasHandle_t blas = new_handle();
    float *x = zeroed<float>(100), *norm = zeroed<float>(1), two = 2;
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    cublasSnrm2(blas, 100, x, 1, norm);
    cublasSscal(blas, 100, &two, x, 1); // expect: host-pointer-in-kernel #2
}

void table_of_matrices() {
    float *matrices[2] = {zeroed<float>(64), zeroed<float>(64)}, **table = zeroed<float *>(2);
    float *results[2] = {zeroed<float>(64), zeroed<float>(64)}, **result_table = zeroed<float *>(2);
    cudaMemcpy(table, matrices, sizeof matrices, cudaMemcpyHostToDevice);
    cudaMemcpy(result_table, results, sizeof results, cudaMemcpyHostToDevice);
    cublasSgemmBatched(new_handle(), CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, table, 8, table, 8, &zero, results, 8, 2); // expect: host-pointer-in-kernel #3
}
