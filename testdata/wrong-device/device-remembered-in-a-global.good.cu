#include <cstdlib>

__global__ void step(float *data) { data[threadIdx.x] = 1; }

static int current = -1;
static void use(int device) {
  if (device == current) return;
  cudaSetDevice(device);
  current = device;
}

int main(int argc, char **argv) {
  const int rounds = argc > 1 ? atoi(argv[1]) : 1000;
  float *data[2];
  for (int d = 0; d < 2; d++) {
    use(d);
    cudaMalloc(&data[d], 128);
  }
  for (int round = 0; round < rounds; round++) {
    use(round % 2);
    step<<<1, 32>>>(data[round % 2]);
  }
  use(0);
  step<<<1, 32>>>(data[0]);
}
