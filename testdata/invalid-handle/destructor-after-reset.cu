#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

struct Stream {
  cudaStream_t handle;
  Stream() { CHECK(cudaStreamCreate(&handle)); }
  ~Stream() { cudaStreamDestroy(handle); }  // expect: invalid-handle
};

int main() {
  Stream stream;
  CHECK(cudaDeviceReset());
}
