#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

__global__ void step(float *data) { data[threadIdx.x] = 1; }

int main() {
  cudaEvent_t event = nullptr;
  float *data;
  cudaMalloc(&data, 128);
  cudaEventDestroy(event);  // expect: invalid-handle
  step<<<1, 32>>>(data);
  CHECK(cudaGetLastError());
}
