#include <cuda_runtime.h>
#include <stdlib.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

static void upload(float *device, float *host) {
    cudaHostRegister(host, 4096, cudaHostRegisterDefault);
    cudaMemcpy(device, host, 4096, cudaMemcpyHostToDevice);
    cudaHostUnregister(host);
}

int main() {
    float *host = (float *)calloc(4096, 1), *device = zeroed<float>(1024);
    for (int round = 0; round < 3; round++) upload(device, host);
}

void in_halves() {
    char *host = (char *)aligned_alloc(4096, 8192);
    cudaHostRegister(host, 4096, cudaHostRegisterDefault);
    cudaHostRegister(host + 4096, 4096, cudaHostRegisterDefault);
}
