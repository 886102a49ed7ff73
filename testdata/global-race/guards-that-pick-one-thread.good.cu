// The keys may be unique.
__global__ void pay(const int *accounts, const float *amounts, int wanted, int n, float *paid) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && accounts[i] == wanted) *paid += amounts[i];
}

// Of sorted ranges, one holds the point.
__global__ void weigh(const int *starts, const float *weights, int point, int n, float *total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && starts[i] <= point && point < starts[i + 1]) *total += weights[i];
}

// Any finder will do.
__global__ void claim(const int *x, int n, int *finder) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] > 0 && *finder <= 0) *finder = i;
}

// All store the same value.
__global__ void flag(const int *x, int n, int *flags) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] > 0) *flags |= 4;
}

void run(int *keys, float *x, int wanted, int n, float *real, int *whole) {
  const int blocks = (n + 255) / 256;
  pay<<<blocks, 256>>>(keys, x, wanted, n, real);
  weigh<<<blocks, 256>>>(keys, x, wanted, n, real);
  claim<<<blocks, 256>>>(keys, n, whole);
  flag<<<blocks, 256>>>(keys, n, whole);
}
