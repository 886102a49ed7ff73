// Each axis is rounded up from its own size.
__global__ void shade(float *out, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = x + y;
}

void run(float *host, int width, int height) {
    float *out;
    cudaMalloc(&out, width * height * sizeof(float));
    shade<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(out, width, height);
    cudaMemcpy(host, out, width * height * sizeof(float), cudaMemcpyDeviceToHost);
}
