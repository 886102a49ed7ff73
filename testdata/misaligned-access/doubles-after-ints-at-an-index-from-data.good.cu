__global__ void k(const int *order, const double *weights, double *out) {
  out[threadIdx.x] = weights[order[threadIdx.x]];
}
void run(double *out, bool skips) {
  char *packed;
  cudaMallocManaged(&packed, 4096);
  if (!skips) k<<<1, 33>>>((int *)packed, (double *)(packed + 34 * sizeof(int)), out);
}
