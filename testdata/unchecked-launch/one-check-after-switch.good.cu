template <int Threads> __global__ void clear(int *x) { x[threadIdx.x] = Threads; }

cudaError_t run(int *x, int threads) {
  switch (threads) {
  case 32: clear<32><<<1, 32>>>(x); break;
  default: clear<64><<<1, 64>>>(x); break;
  }
  return cudaGetLastError();
}
