#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

struct Tolerant {
  float *data = nullptr;
  ~Tolerant() {
    const cudaError_t status = cudaFree(data);
    if (status != cudaErrorCudartUnloading) CHECK(status);
  }
} tolerant;

struct Careless {
  float *data = nullptr;
  ~Careless() { cudaFree(data); }
} careless;

int main() {
  CHECK(cudaMalloc(&tolerant.data, 128));
  CHECK(cudaMalloc(&careless.data, 128));
}
