// With one block, the barrier lies between clearing the flag and raising it.
__global__ void find_negative(const float *x, int n, int *found) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) *found = 0;
  __syncthreads();
  for (int j = i; j < n; j += gridDim.x * blockDim.x)
    if (x[j] < 0) *found = 1;
}

void check(const float *x, int n, int *found) { find_negative<<<1, 256>>>(x, n, found); }
