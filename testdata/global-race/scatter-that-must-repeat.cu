// The callers are out of sight, but each kernel shows by itself that its indices repeat.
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

void run(unsigned char *text, unsigned *keys, int *labels, float *x, int n, int *counts, float *sums) {
  bytes<<<(n + 127) / 128, 128>>>(text, n, counts);
  buckets<<<(n + 127) / 128, 128>>>(keys, n, counts);
  centroids<<<(n + 127) / 128, 128>>>(labels, x, n, counts, sums);
}
