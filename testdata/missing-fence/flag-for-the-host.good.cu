__global__ void report(float *result, volatile int *done) {
  *result = 1.5f;
  __threadfence_system();
  *done = 1;
}

int main() {
  float *result;
  int *done;
  cudaHostAlloc(&result, sizeof *result, cudaHostAllocMapped);
  cudaHostAlloc(&done, sizeof *done, cudaHostAllocMapped);
  *done = 0;
  report<<<1, 1>>>(result, done);
  cudaDeviceSynchronize();
}
