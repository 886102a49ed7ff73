__global__ void shift(const int *order, int *out) {
  __shared__ int slots[128];
  slots[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  slots[order[threadIdx.x]] += 1;
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x];
}
void run(const int *order, int *out) { shift<<<1, 128>>>(order, out); }
