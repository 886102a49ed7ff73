__global__ void shift(const float *in, float *out) {
  __shared__ float row[65];
  row[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  const float next = row[threadIdx.x + 1];
  out[threadIdx.x] = threadIdx.x < 63 ? next : 0;
}

void run(const float *in, float *out) { shift<<<1, 64>>>(in, out); }
