__global__ void latest_peak(const int *starts, const int *readings, int n, int *best) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n || starts[i] >= starts[i + 1]) return;
  const int value = readings[starts[i + 1] - 1];
  if (value > *best) *best = value; // expect: global-race
}

__global__ void lowest_negative(const float *x, int n, float *lowest) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] < 0) *lowest = fminf(*lowest, x[i]); // expect: global-race #2
}

__global__ void sum_above(const float *x, float threshold, int n, float *sum) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] > threshold) *sum += x[i]; // expect: global-race #3
}

__global__ void sum_of_kind(const int *kinds, const float *x, int n, float *sum) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && kinds[i] == 7) *sum = *sum + x[i]; // expect: global-race #4
}

__global__ void first_hit(const bool *hits, int n, int *first) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && hits[i] && i < *first) *first = i; // expect: global-race #5
}

__global__ void best_of_blocks(const float *scores, float *best) {
  if (threadIdx.x == 0 && scores[blockIdx.x] > 0 && scores[blockIdx.x] > *best)
    *best = scores[blockIdx.x]; // expect: global-race #6
}

__global__ void largest_size(const float *x, int n, float *largest) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] != 0 && fabsf(x[i]) > *largest) *largest = fabsf(x[i]); // expect: global-race #7
}

__global__ void in_circle(const float2 *points, int n, int *hits) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && points[i].x * points[i].x + points[i].y * points[i].y < 1) *hits = *hits + 1; // expect: global-race #8
}

void run(float2 *points, int *starts, int *numbers, float *x, bool *hits, float threshold, int n, int *whole, float *real) {
  const int blocks = (n + 255) / 256;
  latest_peak<<<blocks, 256>>>(starts, numbers, n, whole);
  lowest_negative<<<blocks, 256>>>(x, n, real);
  sum_above<<<blocks, 256>>>(x, threshold, n, real);
  sum_of_kind<<<blocks, 256>>>(numbers, x, n, real);
  first_hit<<<blocks, 256>>>(hits, n, whole);
  best_of_blocks<<<blocks, 32>>>(x, real);
  largest_size<<<blocks, 256>>>(x, n, real);
  in_circle<<<blocks, 256>>>(points, n, whole);
}
