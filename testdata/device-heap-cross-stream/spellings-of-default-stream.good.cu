__device__ int *table;

__global__ void create() { table = new int[32]; }
__global__ void fill() { table[threadIdx.x] = 1; }
__global__ void destroy() { delete[] table; }

int main() {
  create<<<1, 1>>>();
  fill<<<1, 32, 0, nullptr>>>();
  destroy<<<1, 1, 0, cudaStreamLegacy>>>();
  return cudaDeviceSynchronize();
}
