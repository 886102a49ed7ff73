template <class... Params, class... Args> void launch(void (*kernel)(Params...), int blocks, int threads, Args... args) {
  kernel<<<blocks, threads>>>(args...);  // expect: dynamic-shared-missing
}

__global__ void count_votes(const int *ballots, int *yes) {
  extern __shared__ int tally[];
  auto reset = [&] { tally[0] = 0; };  // expect: dynamic-shared-missing
  if (threadIdx.x == 0) reset();
  __syncthreads();
  atomicAdd(tally, ballots[threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) *yes = tally[0];
}

void count(const int *ballots, int *yes) { launch(count_votes, 1, 96, ballots, yes); }  // expect: dynamic-shared-missing
