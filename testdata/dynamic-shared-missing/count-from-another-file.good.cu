size_t scratch_bytes(int threads);

__global__ void shift(int *data) {
  extern __shared__ int slots[];
  slots[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = slots[(threadIdx.x + 1) % blockDim.x];
}

void run(int *data) { shift<<<1, 128, scratch_bytes(128)>>>(data); }
