#include <cstdio>

__global__ void child() { printf("child of thread %d\n", threadIdx.x); }  // expect: child-grid-single-thread
__global__ void parent() { child<<<1, 1>>>(); }  // expect: child-grid-single-thread

int main() {
  parent<<<1, 8>>>();
  return cudaDeviceSynchronize();
}
