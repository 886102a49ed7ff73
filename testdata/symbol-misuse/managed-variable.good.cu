__device__ __managed__ int total;

__global__ void count(int *sum) { atomicAdd(sum, 1); }

int main() {
  total = 0;
  count<<<1, 32>>>(&total);
  cudaDeviceSynchronize();
  return total != 32;
}
