#include <utility>
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

struct Stream {
  cudaStream_t handle = nullptr;
  Stream() { CHECK(cudaStreamCreate(&handle)); }
  Stream(Stream &&other) : handle(std::exchange(other.handle, nullptr)) {}
  ~Stream() { CHECK(cudaStreamDestroy(handle)); }  // expect: invalid-handle
};

int main() {
  Stream first;
  Stream second(std::move(first));
}
