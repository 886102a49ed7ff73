__global__ void add_partials(const float *partials, float *total) {
  if (threadIdx.x == 0) total[0] += partials[blockIdx.x];  // expect: global-race
}

void run(const float *partials, float *total) { add_partials<<<16, 32>>>(partials, total); }
