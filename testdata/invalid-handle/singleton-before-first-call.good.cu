#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

struct Cache {
  float *data = nullptr;
  ~Cache() { CHECK(cudaFree(data)); }
  static Cache &get() {
    static Cache cache;
    return cache;
  }
};

int main() {
  CHECK(cudaSetDevice(0));
  Cache &cache = Cache::get();
  CHECK(cudaMalloc(&cache.data, 128));
}
