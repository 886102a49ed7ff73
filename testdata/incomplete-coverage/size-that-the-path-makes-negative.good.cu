__global__ void clear(float *out) { out[blockIdx.x * 32 + threadIdx.x] = 0; }

void run(float *host, int offset) {
  if (offset >= 0) return;
  float *out;
  cudaMalloc(&out, (4 - offset) * 32 * sizeof(float));
  clear<<<4 - offset, 32>>>(out);
  cudaMemcpy(host, out, (4 - offset) * 32 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(out);
}
