#include <cuda_runtime.h>
#include <cufft.h>
#include <stdlib.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

void destroyed_too_early() {
    cufftComplex *data = zeroed<cufftComplex>(64);
    cufftHandle plan;
    cufftPlan1d(&plan, 64, CUFFT_C2C, 1);
    cufftExecC2C(plan, data, data, CUFFT_FORWARD);
    cufftDestroy(plan);
    cufftExecC2C(plan, data, data, CUFFT_INVERSE); // expect: use-after-free
}
