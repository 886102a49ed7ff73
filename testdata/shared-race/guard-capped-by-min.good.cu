// Whatever the width is, only the first 32 threads pass the guard, and they read what none of them writes.
__global__ void halve(float *out, int width) {
  __shared__ float row[128];
  const int t = threadIdx.x, count = min(32, width / 2 - (int)blockIdx.x * 32);
  row[t] = 0;
  __syncthreads();
  if (t < count) {
    row[t] = t;
    out[blockIdx.x * 32 + t] = row[t + 32];
  }
}

void run(float *out, const float *size) { halve<<<4, 68>>>(out, (int)*size); }
