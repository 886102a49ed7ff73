__global__ void child(float *out, int n) {
  if (threadIdx.x < n) out[threadIdx.x] = 0;
}
__global__ void parent(float *out) { child<<<1, 64>>>(out, length); }  // expect: host-variable-in-device-launch

int main() {
  int length = 50;
  float *out;
  cudaMalloc(&out, length * sizeof(float));
  parent<<<1, 1>>>(out);
  return cudaDeviceSynchronize();
}
