// The caller passes one of the widths that are built.
#include <cstdio>

template <int WIDTH> __global__ void fill(int *out) { out[threadIdx.x] = WIDTH; }

static void by_chain(int *out, int width) {
  if (width == 64)
    fill<64><<<1, 32>>>(out);
  else if (width == 128)
    fill<128><<<1, 32>>>(out);
}

static void by_switch(int *out, int width) {
  switch (width) {
  case 64: fill<64><<<1, 32>>>(out); break;
  case 128: fill<128><<<1, 32>>>(out); break;
  }
}

void show(int width, bool chained) {
  int *out, copy[32];
  cudaMalloc(&out, sizeof copy);
  if (chained)
    by_chain(out, width);
  else
    by_switch(out, width);
  cudaMemcpy(copy, out, sizeof copy, cudaMemcpyDeviceToHost);
  printf("%d\n", copy[5]);
  cudaFree(out);
}
