__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main() {
  float *x;
  cudaStream_t stream;
  cudaEvent_t done;
  cudaMallocManaged(&x, 32 * sizeof(float));
  cudaStreamCreate(&stream);
  cudaEventCreate(&done);
  fill<<<1, 32, 0, stream>>>(x);  // expect: missing-sync
  cudaEventRecord(done, stream);
  cudaStreamWaitEvent(0, done);
  return x[0] != 1;  // expect: missing-sync
}
