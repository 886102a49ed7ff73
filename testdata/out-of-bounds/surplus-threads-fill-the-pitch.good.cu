// The surplus threads fill the padding of each row.
__global__ void widen(const float *in, float *out, int in_width, int width, int pitch) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    float value = 0;
    if (x < in_width) value = in[blockIdx.y * in_width + x];
    out[blockIdx.y * pitch + x] = value;
}

void widen_rows(const float *in, float *out, int in_width, int width, int pitch, int rows) {
    widen<<<dim3((width + 31) / 32, rows), 32>>>(in, out, in_width, width, pitch);
}
