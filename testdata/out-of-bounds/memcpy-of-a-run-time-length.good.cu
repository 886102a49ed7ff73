__global__ void k(int *to, const int *from, int n) {
  memcpy(to + threadIdx.x * n, from + threadIdx.x * n, (n) * sizeof(int));
}
void run(int *to, int n) {
  int *from;
  cudaMalloc(&from, 32 * n * sizeof(int));
  k<<<1, 32>>>(to, from, n);
}
