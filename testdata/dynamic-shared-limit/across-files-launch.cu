// The kernel is defined in across-files-kernel.good.cu, and neither file opts in.
__global__ void stage_big_tile(float *out);

int main() {
  float *out;
  cudaMalloc(&out, 64 * sizeof(float));
  stage_big_tile<<<1, 64, 80 * 1024>>>(out);  // expect: dynamic-shared-limit
  return cudaDeviceSynchronize();
}
