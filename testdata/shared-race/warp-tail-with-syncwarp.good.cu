__global__ void sum(const int *in, int *out) {
  __shared__ int part[64];
  const int t = threadIdx.x;
  part[t] = in[t];
  __syncthreads();
  if (t < 32) {
    int value = part[t];
    for (int stride = 32; stride > 0; stride /= 2) {
      value += part[t + stride];
      __syncwarp();
      part[t] = value;
      __syncwarp();
    }
    if (t == 0) *out = value;
  }
}

void run(const int *in, int *out) { sum<<<1, 64>>>(in, out); }
