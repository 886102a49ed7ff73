__global__ void any_negative(const float *in, const int *tag, int *out) {
  __shared__ int found, block_tag;
  found = 0;
  block_tag = tag[blockIdx.x];
  __syncthreads();
  if (in[blockIdx.x * blockDim.x + threadIdx.x] < 0) found = 1;
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = found ? block_tag : -1;
}

void run(const float *in, const int *tag, int *out) { any_negative<<<4, 128>>>(in, tag, out); }
