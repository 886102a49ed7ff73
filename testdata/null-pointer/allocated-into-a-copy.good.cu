__global__ void k(int *out) {
  out[threadIdx.x] = 1;
}
void allocate(int *&buffer) { cudaMalloc(&buffer, 256); }
void run() {
  int *out;
  allocate(out);
  k<<<1, 64>>>(out);
}
