__global__ void clear(int *x) { x[threadIdx.x] = 0; }

bool run(int *x, bool small) {
  if (small) {
    clear<<<1, 32>>>(x);  // expect: unchecked-launch
    return true;
  }
  clear<<<1, 256>>>(x);
  return cudaGetLastError() == cudaSuccess;
}
