// One thread clears the flag, and only its own block waits for that before it may raise it.
__global__ void find_negative(const float *x, int n, int *found) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) *found = 0;  // expect: global-race
  __syncthreads();
  for (int j = i; j < n; j += gridDim.x * blockDim.x)
    if (x[j] < 0) *found = 1;  // expect: global-race
}

void check(const float *x, int n, int *found) { find_negative<<<64, 256>>>(x, n, found); }
