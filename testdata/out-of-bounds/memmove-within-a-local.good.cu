__global__ void k(int *out) {
  int window[4] = {0, 1, 2, 40};
  memmove(window, window + 1, 3 * sizeof(int));
  float real = 1;
  unsigned bits;
  memcpy(&bits, &real, sizeof bits);
  out[threadIdx.x + window[0]] = bits;
}
void run() {
  int *out;
  cudaMalloc(&out, 33 * sizeof(int));
  k<<<1, 32>>>(out);
}
