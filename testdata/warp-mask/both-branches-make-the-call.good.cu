// Since Volta, lanes may meet at the same primitive in different branches.
__global__ void exchange(int *x) {
  int value = x[threadIdx.x];
  if (threadIdx.x % 2) value += __shfl_xor_sync(~0u, value, 1);
  else value -= __shfl_xor_sync(~0u, value, 1);
  x[threadIdx.x] = value;
}

void run(int *x) { exchange<<<1, 32>>>(x); }
