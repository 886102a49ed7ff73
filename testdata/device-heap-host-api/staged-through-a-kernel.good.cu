__device__ float *results;

__global__ void compute() { results = new float[32](); }
__global__ void export_to(float *staging) { staging[threadIdx.x] = results[threadIdx.x]; }

int main() {
  float *staging, host[32];
  cudaMalloc(&staging, sizeof host);
  compute<<<1, 1>>>();
  export_to<<<1, 32>>>(staging);
  return cudaMemcpy(host, staging, sizeof host, cudaMemcpyDeviceToHost);
}
