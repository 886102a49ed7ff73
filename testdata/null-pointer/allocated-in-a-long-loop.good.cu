__global__ void k(int *out) {
  out[threadIdx.x] = 1;
}
void run(int count) {
  int *buffers[100] = {}, *last = nullptr;
  for (int i = 0; i < 100; i++) cudaMalloc(&buffers[i], 256);
  for (int i = 0; i < count; i++) last = buffers[i];
  k<<<1, 64>>>(buffers[50]);
  if (count > 0) k<<<1, 64>>>(last);
}
