__global__ void k(int *out, const int *in) {
  memcpy(out + threadIdx.x * 4, in + threadIdx.x * 4, 4 * sizeof(int));
}
void run(int *out, const int *in) { k<<<1, 64>>>(out, in); }
