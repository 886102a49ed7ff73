__global__ void clear(int *x) { x[threadIdx.x] = 0; }

static void enqueue(int *x) { clear<<<1, 32>>>(x); }

cudaError_t run(int *x) {
  enqueue(x);
  return cudaGetLastError();
}
