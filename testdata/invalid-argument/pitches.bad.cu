#include <cuda_runtime.h>
#include <stdlib.h>

void in_elements(const float *host, int width, int height) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
    cudaMemcpy2D(image, pitch, host, width, width * sizeof(float), height, cudaMemcpyHostToDevice); // expect: invalid-argument
}

void swapped_pitches() {
    static float host[30][100];
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, sizeof host[0], 30);
    cudaMemset2D(image, 100, 0, sizeof host[0], 30); // expect: invalid-argument #2
}

void volume() {
    static float host[8][16][32];
    cudaMemcpy3DParms copy = {0};
    copy.extent = make_cudaExtent(sizeof host[0][0], 16, 8);
    cudaMalloc3D(&copy.dstPtr, copy.extent);
    copy.srcPtr = make_cudaPitchedPtr(host, 32, 32, 16);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy); // expect: invalid-argument #3
}
