#include <cuda_runtime.h>
#include <cufft.h>
#include <stdlib.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

void half_spectrum(int n) {
    cufftHandle plan;
    cufftPlan1d(&plan, n, CUFFT_R2C, 1);
    cufftComplex *spectrum = zeroed<cufftComplex>(n / 2);
    cufftExecR2C(plan, zeroed<float>(n), spectrum); // expect: allocation-too-small
}

void in_place() {
    cufftHandle plan;
    cufftPlan2d(&plan, 64, 32, CUFFT_R2C);
    float *image = zeroed<float>(64 * 32);
    cufftExecR2C(plan, image, (cufftComplex *)image); // expect: allocation-too-small #2
}

void halves_the_wrong_axis() {
    cufftHandle plan;
    cufftPlan2d(&plan, 128, 16, CUFFT_Z2D);
    cufftDoubleComplex *spectrum = zeroed<cufftDoubleComplex>(65 * 16);
    cufftExecZ2D(plan, spectrum, zeroed<double>(128 * 16)); // expect: allocation-too-small #3
}

void columns() {
    int rows = 64;
    const int width = 10;
    cufftHandle plan;
    cufftPlanMany(&plan, 1, &rows, &rows, width, rows, &rows, width, 1, CUFFT_C2C, width);
    cufftComplex *data = zeroed<cufftComplex>(rows * width);
    cufftExecC2C(plan, data, data, CUFFT_FORWARD); // expect: allocation-too-small #4
}
