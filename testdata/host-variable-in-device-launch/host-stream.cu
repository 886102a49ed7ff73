static cudaStream_t background;

__global__ void child(int *out) { out[threadIdx.x] = 1; }
__device__ void spawn(int *out) { child<<<1, 32, 0, background>>>(out); }  // expect: host-variable-in-device-launch
__global__ void parent(int *out) { spawn(out); }

void run(int *out) {
  cudaStreamCreate(&background);
  parent<<<1, 1>>>(out);
}
