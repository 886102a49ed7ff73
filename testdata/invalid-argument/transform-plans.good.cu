#include <cuda_runtime.h>
#include <cufft.h>
#include <stdlib.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

void there_and_back() {
    float *signal = zeroed<float>(256);
    cufftComplex *spectrum = zeroed<cufftComplex>(129);
    cufftHandle forward, inverse;
    cufftPlan1d(&forward, 256, CUFFT_R2C, 1);
    cufftPlan1d(&inverse, 256, CUFFT_C2R, 1);
    cufftExecR2C(forward, signal, spectrum);
    cufftExecC2R(inverse, spectrum, signal);
}

void rounded_down() {
    const int samples = 100, window = 256;
    cufftHandle plan;
    cufftPlan1d(&plan, window, CUFFT_C2C, (samples + window - 1) / window);
}
