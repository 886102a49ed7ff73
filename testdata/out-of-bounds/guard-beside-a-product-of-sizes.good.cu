__global__ void copy_rows(const float *in, float *out, int width, int height) {
    const size_t row = (size_t)blockIdx.z * height + blockIdx.y;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width) out[row * width + x] = in[row * width + x];
}

void copy_planes(const float *in, float *out, int width, int height, int planes, int batches) {
    copy_rows<<<dim3((width + 31) / 32, height, planes * batches), 32>>>(in, out, width, height);
}
