#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdlib.h>

static const float one = 1, zero = 0;

static cublasHandle_t new_handle() {
    cublasHandle_t blas;
    cublasCreate(&blas);
    return blas;
}

float scaled() {
    float *x;
    cudaMallocManaged(&x, 256 * sizeof(float));
    for (int i = 0; i < 256; i++) x[i] = i;
    cublasSscal(new_handle(), 256, &one, x, 1);
    cudaDeviceSynchronize();
    return x[5];
}

float a_result_on_the_host_waits() {
    float *x, norm;
    cudaMallocManaged(&x, 256 * sizeof(float));
    for (int i = 0; i < 256; i++) x[i] = i;
    cublasHandle_t blas = new_handle();
    cublasSscal(blas, 256, &one, x, 1);
    cublasSnrm2(blas, 256, x, 1, &norm);
    return x[5] / norm;
}
