#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  int count = 0;
  CHECK(cudaGetDeviceCount(&count));
  const int ids[2] = {0, count > 1 ? 1 : 0};
  float *data[2];
  cudaEvent_t done[2];
  for (int half = 0; half < 2; half++) {
    CHECK(cudaSetDevice(half % count));
    CHECK(cudaMalloc(&data[half], 128));
    CHECK(cudaEventCreate(&done[half]));
  }
  for (int half = 0; half < 2; half++) {
    CHECK(cudaSetDevice(ids[half]));
    step<<<1, 32>>>(data[half]);
    CHECK(cudaEventRecord(done[half]));
  }
}
