__global__ void k(char *out, int n) {
  int start = threadIdx.x * 16;
  if (start < n) memcpy(out + start, out + 1024 + start, 16); // expect: allocation-too-small
}
void run() {
  char *out;
  cudaMalloc(&out, 1124 * sizeof(char));
  k<<<1, 32>>>(out, 100);
}
