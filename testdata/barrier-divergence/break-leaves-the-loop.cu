__global__ void triangle(int *x) {
  int sum = 0;
  for (int round = 0; round < 8; ++round) {
    if (round > threadIdx.y) break;  // expect: barrier-divergence
    sum += round;
    __syncthreads();  // expect: barrier-divergence
  }
  x[threadIdx.y * 32 + threadIdx.x] = sum;
}

void run(int *x) { triangle<<<1, dim3(32, 8)>>>(x); }
