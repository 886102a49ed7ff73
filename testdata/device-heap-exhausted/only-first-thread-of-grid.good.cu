__device__ int *lookup;

__global__ void init() {
  if (blockIdx.x * blockDim.x + threadIdx.x == 0) lookup = new int[256 * 1024];
}

int main() {
  init<<<128, 128>>>();
  return cudaDeviceSynchronize();
}
