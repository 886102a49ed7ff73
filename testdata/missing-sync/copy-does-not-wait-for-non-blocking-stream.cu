__global__ void fill(int *x) { x[threadIdx.x] = 1; }

int main() {
  int *managed, *other, status;
  cudaStream_t stream;
  cudaMallocManaged(&managed, 32 * sizeof(int));
  cudaMalloc(&other, sizeof(int));
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  fill<<<1, 32, 0, stream>>>(managed);  // expect: missing-sync
  cudaMemcpy(&status, other, sizeof status, cudaMemcpyDeviceToHost);
  return managed[3];  // expect: missing-sync
}
