__device__ void load(float *tile, const float *in, int count) {
  if (threadIdx.x >= count) return;  // expect: barrier-divergence
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();  // expect: barrier-divergence
}

__global__ void spread(const float *in, float *out) {
  __shared__ float tile[16];
  load(tile, in, 16);  // expect: barrier-divergence
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x % 16];
}

void run(const float *in, float *out) { spread<<<1, 64>>>(in, out); }
