// The macro is missing on purpose, so the index is unknown, and not 0.
template <int STEP> __global__ void bump(float *x, const int *cells) {
  const int at = cells[threadIdx.x] * CELL_SIZE + threadIdx.x;
  const float old = x[at];
  x[at] = old + STEP;
}

void run(float *x, const int *cells) { bump<1><<<1, 64>>>(x, cells); }
