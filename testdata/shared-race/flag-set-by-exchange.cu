// A shared flag is lowered with atomicExch and read plainly with no barrier between.
__global__ void settle(const float *error, int *done) {
  __shared__ int converged;
  if (threadIdx.x == 0) converged = 1;
  __syncthreads();
  if (error[threadIdx.x] > 0.5f) atomicExch(&converged, 0);
  done[threadIdx.x] = converged; // expect: shared-race
}
void run(const float *error, int *done) { settle<<<1, 128>>>(error, done); }
