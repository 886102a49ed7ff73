#include <cuda_runtime.h>
#include <stdlib.h>

void too_few_slices() {
    static float host[8][16][256];
    cudaMemcpy3DParms copy = {0};
    cudaMalloc3D(&copy.dstPtr, make_cudaExtent(sizeof host[0][0], 16, 8));
    copy.srcPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 256, 16);
    copy.extent = make_cudaExtent(sizeof host[0][0], 16, 8);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
}

void device_pitch_for_the_host(cudaArray_t array) {
    float *host = (float *)calloc(100 * 50, sizeof(float));
    cudaMemcpy2DToArray(array, 0, 0, host, 400, 400, 50, cudaMemcpyHostToDevice);
}
