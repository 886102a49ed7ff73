// The launch is in another file, with a block of 4 x 16: no wider than the rows that the threads number.
constexpr int WIDTH = 4, THREADS = 64;

__global__ void scale(float *values, float factor) {
  float *own = values + blockIdx.x * THREADS + threadIdx.y * WIDTH + threadIdx.x;
  *own = *own * factor;
}
