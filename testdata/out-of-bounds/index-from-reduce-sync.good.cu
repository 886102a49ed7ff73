__global__ void k(int *out) {
  int total = __reduce_add_sync(~0u, (int)threadIdx.x % 2);
  if (threadIdx.x == 0) out[total] = 1;
}
void run() {
  int *out;
  cudaMalloc(&out, 17 * sizeof(int));
  k<<<1, 32>>>(out);
}
