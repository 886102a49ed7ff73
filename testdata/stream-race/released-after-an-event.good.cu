__global__ void clear(float *data) { data[threadIdx.x] = 0; }

int main() {
  cudaStream_t work, tidy;
  cudaStreamCreate(&work);
  cudaStreamCreate(&tidy);
  float *data;
  cudaMallocAsync(&data, 256, work);
  clear<<<1, 64, 0, work>>>(data);
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaEventRecord(done, work);
  cudaStreamWaitEvent(tidy, done);
  cudaFreeAsync(data, tidy);
}
