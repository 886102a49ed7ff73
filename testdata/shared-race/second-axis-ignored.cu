__global__ void column_copy(const int *in, int *out) {
  __shared__ int column[32];
  const int at = threadIdx.y * 32 + threadIdx.x;
  column[threadIdx.x] = in[at];  // expect: shared-race
  __syncthreads();
  out[at] = column[threadIdx.x];
}

void run(const int *in, int *out) { column_copy<<<1, dim3(32, 4)>>>(in, out); }
