// There is a partial result for each block up to the cap.
#include <algorithm>
#include <cstdlib>

__global__ void count_rounds(int *partial, int length) {
  int rounds = 0;
  for (int i = blockIdx.x * 256; i < length; i += gridDim.x * 256) rounds++;
  if (threadIdx.x == 0) partial[blockIdx.x] = rounds;
}

int main(int, char **argv) {
  const int length = atoi(argv[1]);
  int *partial;
  cudaMalloc(&partial, 512 * sizeof(int));
  count_rounds<<<std::min((length + 255) / 256, 512), 256>>>(partial, length);
}
