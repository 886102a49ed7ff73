// The helper knows that both names mean one storage: it picks up what its caller stored.
__device__ float first_of_row() {
  extern __shared__ float whole[];
  const float first = whole[0];
  __syncthreads();
  whole[threadIdx.x] = first;
  __syncthreads();
  return first;
}

__global__ void firsts(const float *rows, float *out) {
  extern __shared__ float row[];
  for (int r = 0; r < 4; r++) {
    row[threadIdx.x] = rows[r * 64 + threadIdx.x];
    __syncthreads();
    out[r * 64 + threadIdx.x] = first_of_row();
  }
}

void run(const float *rows, float *out) { firsts<<<1, 64, 64 * sizeof(float)>>>(rows, out); }
