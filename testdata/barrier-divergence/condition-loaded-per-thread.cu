__global__ void mark(const bool *alive, int *x) {
  if (alive[threadIdx.x]) {  // expect: barrier-divergence
    x[threadIdx.x] = 1;
    __syncthreads();  // expect: barrier-divergence
  }
  x[threadIdx.x] += 1;
}

void run(const bool *alive, int *x) { mark<<<1, 128>>>(alive, x); }
