__global__ void k(int *out, const int *table) {
  out[threadIdx.x] = table[out[threadIdx.x]]; // expect: null-pointer
}
void run(int *out, const int *table) { k<<<1, 64>>>(out, nullptr); }
