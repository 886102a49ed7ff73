__global__ void exclusive_scan(int *x) {
  constexpr int kCount = 256;
  __shared__ int tree[kCount];
  const int t = threadIdx.x;
  tree[2 * t] = x[2 * t];
  tree[2 * t + 1] = x[2 * t + 1];
  int gap = 1;
  for (int active = kCount / 2; active > 0; active /= 2, gap *= 2) {
    __syncthreads();
    if (t < active) tree[gap * (2 * t + 2) - 1] += tree[gap * (2 * t + 1) - 1];
  }
  if (t == 0) tree[kCount - 1] = 0;
  for (int active = 1; active < kCount; active *= 2) {
    gap /= 2;
    __syncthreads();
    if (t < active) {
      const int left = gap * (2 * t + 1) - 1, right = left + gap, carried = tree[left];
      tree[left] = tree[right];
      tree[right] += carried;
    }
  }
  __syncthreads();
  x[2 * t] = tree[2 * t];
  x[2 * t + 1] = tree[2 * t + 1];
}

void run(int *x) { exclusive_scan<<<1, 128>>>(x); }
