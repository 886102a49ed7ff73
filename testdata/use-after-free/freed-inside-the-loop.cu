__global__ void step(float *state) { state[threadIdx.x] += 1; }  // expect: use-after-free

void simulate(int steps) {
  float *state;
  cudaMalloc(&state, 32 * sizeof(float));
  for (int s = 0; s < steps; ++s) {
    step<<<1, 32>>>(state);  // expect: use-after-free
    cudaFree(state);  // expect: use-after-free
  }
}
