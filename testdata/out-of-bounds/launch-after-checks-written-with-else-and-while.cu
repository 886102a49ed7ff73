#include <cstdlib>

struct Scan { float width, height, depth; };
bool is_ready();

static bool is_valid(const Scan *scan) {
  if (scan->width <= 0 || scan->height <= 0) {
    return false;
  } else {
    if (scan->depth <= 0) return false;
    return true;
  }
}

__global__ void clear(float *out) { out[threadIdx.x + 1] = 0; } // expect: out-of-bounds

void run(const Scan *scan) {
  while (!is_ready()) abort();
  if (!is_valid(scan)) return;
  float *out;
  cudaMalloc(&out, 64 * sizeof(float));
  clear<<<1, 64>>>(out);
  cudaFree(out);
}
