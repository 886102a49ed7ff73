#include <cuda_runtime.h>
#include <stdlib.h>

void in_elements(const float *host, int width, int height) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
    cudaMemcpy2D(image, pitch, host, width * sizeof(float), width * sizeof(float), height, cudaMemcpyHostToDevice);
}

void swapped_pitches() {
    static float host[30][100];
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, sizeof host[0], 30);
    cudaMemset2D(image, pitch, 0, sizeof host[0], 30);
}

void volume() {
    static float host[8][16][32];
    cudaMemcpy3DParms copy = {0};
    copy.extent = make_cudaExtent(sizeof host[0][0], 16, 8);
    cudaMalloc3D(&copy.dstPtr, copy.extent);
    copy.srcPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 32, 16);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
}

void no_rows(float *device, const float *host) { cudaMemcpy2D(device, 0, host, 0, 64, 0, cudaMemcpyHostToDevice); }

void column(float *device, const float *host, int width) {
    cudaMemcpy2D(device, sizeof(float), host, width * sizeof(float), sizeof(float), 100, cudaMemcpyHostToDevice);
}
