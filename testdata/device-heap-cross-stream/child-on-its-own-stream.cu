// A block of the device heap goes to a child on a stream made in device code.
__global__ void bump(int *values) { values[threadIdx.x] += 1; }
__global__ void parent() {
  int *values = new int[32]();
  cudaStream_t side;
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  bump<<<1, 32, 0, side>>>(values); // expect: device-heap-cross-stream
  cudaStreamDestroy(side);
}
int main() { parent<<<1, 1>>>(); return cudaDeviceSynchronize(); }
