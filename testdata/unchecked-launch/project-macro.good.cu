#include <cstdio>
#include <cstdlib>

static void check_last(const char *file, int line) {
  const cudaError_t status = cudaPeekAtLastError();
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
  exit(1);
}
#define CHECK_LAUNCH() check_last(__FILE__, __LINE__)

__global__ void clear(int *x) { x[threadIdx.x] = 0; }

void run(int *x) {
  clear<<<1, 32>>>(x);
  CHECK_LAUNCH();
}
