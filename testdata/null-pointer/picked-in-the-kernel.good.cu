__global__ void k(int *out, int n) {
  int *target = nullptr;
  if (threadIdx.x < n) target = out + threadIdx.x;
  if (threadIdx.x < n) *target = 1;
  int *best = nullptr;
  for (int i = 0; i < n; i++)
    if (!best || out[64 + i] > *best) best = out + 64 + i;
  out[threadIdx.x] = *best;
}
void run(int *out, int n) { k<<<1, 64>>>(out, n); }
