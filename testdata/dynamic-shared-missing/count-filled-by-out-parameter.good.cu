struct Tuning {
  int threads;
  size_t bytes;
};
void autotune(Tuning *tuning);

__global__ void spread(float *data) {
  extern __shared__ float first[];
  if (threadIdx.x == 0) first[0] = data[0];
  __syncthreads();
  data[threadIdx.x] = first[0];
}

void run(float *data) {
  Tuning tuning = {32, 0};
  autotune(&tuning);
  spread<<<1, tuning.threads, tuning.bytes>>>(data);
}
