#include <cuda_runtime.h>
#include <cufftXt.h>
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
    cufftComplex *spectrum = zeroed<cufftComplex>(n / 2 + 1);
    cufftExecR2C(plan, zeroed<float>(n), spectrum);
}

void in_place() {
    cufftHandle plan;
    cufftPlan2d(&plan, 64, 32, CUFFT_R2C);
    float *image = zeroed<float>(64 * 34);
    cufftExecR2C(plan, image, (cufftComplex *)image);
}

void halves_the_wrong_axis() {
    cufftHandle plan;
    cufftPlan2d(&plan, 128, 16, CUFFT_Z2D);
    cufftDoubleComplex *spectrum = zeroed<cufftDoubleComplex>(128 * 9);
    cufftExecZ2D(plan, spectrum, zeroed<double>(128 * 16));
}

void columns() {
    int rows = 64;
    const int width = 10;
    cufftHandle plan;
    cufftPlanMany(&plan, 1, &rows, &rows, width, 1, &rows, width, 1, CUFFT_C2C, width);
    cufftComplex *data = zeroed<cufftComplex>(rows * width);
    cufftExecC2C(plan, data, data, CUFFT_FORWARD);
}

// A load callback reads the input in its own way.
void with_a_callback(void *load) {
    cufftHandle plan;
    cufftPlan1d(&plan, 64, CUFFT_R2C, 1);
    cufftXtSetCallback(plan, &load, CUFFT_CB_LD_REAL, nullptr);
    cufftExecR2C(plan, (float *)zeroed<char>(64), zeroed<cufftComplex>(33));
}

void distances_are_ignored_with_no_embedding() {
    int n = 64;
    cufftHandle plan;
    cufftPlanMany(&plan, 1, &n, nullptr, 1, 1000, nullptr, 1, 1000, CUFFT_R2C, 4);
    cufftExecR2C(plan, zeroed<float>(4 * 64), zeroed<cufftComplex>(4 * 33));
}
