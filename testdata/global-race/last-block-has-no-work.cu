__global__ void total(const int *parts, int n, int *sum) {
  if (blockIdx.x < n && threadIdx.x == 0) *sum += parts[blockIdx.x]; // expect: global-race
}

void run(const int *parts, int *sum) { total<<<64, 32>>>(parts, 50, sum); }
