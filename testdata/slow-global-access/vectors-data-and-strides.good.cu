__global__ void copy_vectors(const float4 *in, float4 *out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

__global__ void gather(const float *in, const int *rows, float *out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[32 * rows[i]];
}

// The caller's stride may well be 1.
__global__ void strided(const float *in, size_t stride, float *out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride];
}

void run(const float *in, const int *rows, size_t stride, float *out) {
    copy_vectors<<<1024, 256>>>((const float4 *)in, (float4 *)out);
    gather<<<1024, 256>>>(in, rows, out);
    strided<<<1024, 256>>>(in, stride, out);
}
