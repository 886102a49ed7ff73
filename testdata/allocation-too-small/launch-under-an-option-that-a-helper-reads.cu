#include <cstdlib>
#include <cstring>

__global__ void fill(float *out) { out[threadIdx.x] = 1; } // expect: allocation-too-small

static void find_file(int argc, char **argv, char **file) {
  for (int i = 1; i < argc; i++)
    if (i > 40 && strlen(argv[i]) > 5) *file = argv[i];
}

static void run(const char *file) {
  if (file) {
    float *out;
    cudaMalloc(&out, 64);
    fill<<<1, 64>>>(out);
  } else {
    cudaDeviceSynchronize();
    exit(0);
  }
}

int main(int argc, char **argv) {
  char *file = nullptr;
  if (argc == 2) find_file(argc, argv, &file);
  run(file);
}
