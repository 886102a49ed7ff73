// The block is a run-time size, but nothing says that it is large.
__global__ void clear_rows(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void run(float *x, int cols) { clear_rows<<<128, cols>>>(x); }
