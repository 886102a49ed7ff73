__global__ void report(float *result, volatile int *done) {
  *result = 1.5f;
  __threadfence();
  *done = 1;  // expect: missing-fence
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
