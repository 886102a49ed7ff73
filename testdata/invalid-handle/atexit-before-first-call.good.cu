#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

static float *data;
static void clean_up() { CHECK(cudaFree(data)); }

int main() {
  CHECK(cudaMalloc(&data, 128));
  atexit(clean_up);
}
