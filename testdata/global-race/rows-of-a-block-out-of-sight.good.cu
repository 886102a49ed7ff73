// The kernel is written for a block of ROWS rows, and its launch is in another file.
template <int ROWS> __global__ void accumulate(float *sums, const float *terms) {
  for (int row = threadIdx.y, i = 0; i < 4; i++, row += ROWS)
    sums[(blockIdx.x * 4 * ROWS + row) * 32 + threadIdx.x] += terms[threadIdx.x];
}

template __global__ void accumulate<4>(float *, const float *);
