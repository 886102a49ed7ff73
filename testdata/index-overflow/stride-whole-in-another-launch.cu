// The second launch shows that the buffer may need 64-bit offsets.
__global__ void firsts(const float *in, float *out, int stride) { out[blockIdx.x] = in[blockIdx.x * stride]; }  // expect: index-overflow

__global__ void lasts(const float *in, float *out, long long stride) { out[blockIdx.x] = in[(blockIdx.x + 1) * stride - 1]; }

void run(const float *in, float *first, float *last, int rows, size_t row_bytes) {
    firsts<<<rows, 1>>>(in, first, row_bytes / sizeof(float));
    lasts<<<rows, 1>>>(in, last, row_bytes / sizeof(float));
}
