__device__ int *published;

__global__ void create() { published = new int[128]; }  // expect: device-heap-cross-stream
__global__ void fill(int *slice) { slice[threadIdx.x] = 1; }  // expect: device-heap-cross-stream

int main() {
  create<<<1, 1>>>();
  int *table;
  cudaMemcpyFromSymbol(&table, published, sizeof table);
  cudaStream_t streams[4];
  for (int s = 0; s < 4; ++s) {
    cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking);
    fill<<<1, 32, 0, streams[s]>>>(table + 32 * s);  // expect: device-heap-cross-stream
  }
  return cudaDeviceSynchronize();
}
