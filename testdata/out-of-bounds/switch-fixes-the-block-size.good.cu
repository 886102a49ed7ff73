template <int Threads> __global__ void reverse(int *x) {
  __shared__ int row[Threads];
  row[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = row[Threads - 1 - threadIdx.x];
}

void run(int *x, int size) {
  const dim3 block(size);
  switch (size) {
  case 32: reverse<32><<<1, block>>>(x); break;
  case 512: reverse<512><<<1, block>>>(x); break;
  }
}
