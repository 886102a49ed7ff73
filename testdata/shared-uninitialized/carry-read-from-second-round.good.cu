__global__ void running_offsets(const int *in, int *out, int rounds) {
  __shared__ int carry;
  for (int r = 0; r < rounds; ++r) {
    const int value = in[r * 32 + threadIdx.x] + (r == 0 ? 0 : carry);
    out[r * 32 + threadIdx.x] = value;
    __syncthreads();
    if (threadIdx.x == 31) carry = value;
    __syncthreads();
  }
}

void run(const int *in, int *out, int rounds) { running_offsets<<<1, 32>>>(in, out, rounds); }
