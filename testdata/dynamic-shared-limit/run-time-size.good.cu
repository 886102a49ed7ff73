__global__ void cache_row(const float *in, float *out, int cols) {
  extern __shared__ float row[];
  for (int c = threadIdx.x; c < cols; c += blockDim.x) row[c] = in[c];
  __syncthreads();
  for (int c = threadIdx.x; c < cols; c += blockDim.x) out[c] = row[cols - 1 - c];
}

void run(const float *in, float *out, int cols) { cache_row<<<1, 256, cols * sizeof(float)>>>(in, out, cols); }
