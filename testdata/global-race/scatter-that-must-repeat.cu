// The callers are out of sight, but the code shows by itself that the indices repeat.
__global__ void bytes(const unsigned char *text, int n, int *counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) counts[text[i]]++; // expect: global-race
}

__global__ void buckets(const unsigned *keys, int n, int *counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) counts[keys[i] % 100] += 1; // expect: global-race #2
}

__global__ void centroids(const int *labels, const float *x, int n, int *counts, float *sums) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicAdd(&counts[labels[i]], 1);
  sums[labels[i]] += x[i]; // expect: global-race #3
}

__global__ void few_bins(const int *keys, int *counts) {
  const int count = counts[keys[threadIdx.x]];
  counts[keys[threadIdx.x]] = count + 1; // expect: global-race #4
}

void run_few_bins(const int *keys) {
  int *counts;
  cudaMalloc(&counts, 16 * sizeof(int));
  few_bins<<<1, 64>>>(keys, counts);
}

void run(unsigned char *text, unsigned *keys, int *labels, float *x, int n, int *counts, float *sums) {
  bytes<<<(n + 127) / 128, 128>>>(text, n, counts);
  buckets<<<(n + 127) / 128, 128>>>(keys, n, counts);
  centroids<<<(n + 127) / 128, 128>>>(labels, x, n, counts, sums);
}
