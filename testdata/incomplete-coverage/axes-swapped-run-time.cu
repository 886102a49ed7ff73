// It works only for images that are about square.
__global__ void shade(float *out, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = x + y;
}

void run(float *host, int width, int height) {
    float *out;
    cudaMalloc(&out, width * height * sizeof(float));
    shade<<<dim3((height + 15) / 16, (width + 15) / 16), dim3(16, 16)>>>(out, width, height);  // expect: incomplete-coverage
    cudaMemcpy(host, out, width * height * sizeof(float), cudaMemcpyDeviceToHost);
}
