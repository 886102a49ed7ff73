// The block has one thread for each coefficient, and the callers keep their number within MAX_COEFFICIENTS.
constexpr int MAX_COEFFICIENTS = 15;

__global__ void largest_error(const float *errors, float *largest, int count) {
  __shared__ float staged[MAX_COEFFICIENTS];
  staged[threadIdx.x] = errors[blockIdx.x * count + threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;
  float best = 0;
  for (int i = 0; i < count; i++) best = fmaxf(best, staged[i]);
  largest[blockIdx.x] = best;
}

void measure(const float *errors, float *largest, int bodies, int count) {
  largest_error<<<bodies, count>>>(errors, largest, count);
}
