#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdlib.h>

static const float one = 1, zero = 0;

static cublasHandle_t new_handle() {
    cublasHandle_t blas;
    cublasCreate(&blas);
    return blas;
}

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

void left_on_the_default_stream() {
    float *x;
    cudaMalloc(&x, 256 * sizeof(float));
    cublasHandle_t blas = new_handle();
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cublasSetStream(blas, stream);
    fill<<<1, 256, 0, stream>>>(x);
    cublasSscal(blas, 256, &one, x, 1);
}
