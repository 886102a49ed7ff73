__global__ void k(int *out) {
  char tag[4] = {1, 2, 3, 4};
  memcpy(out + 2 * threadIdx.x, tag, 4);
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 32>>>(out);
}
