__global__ void smooth(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = i > 0 && i < n - 1 ? in[i - 1] + in[i + 1] : 0;
  __syncthreads();
  out[i] = sum / 2; // expect: global-race
}

int main() {
  float *grid;
  cudaMalloc(&grid, 4096 * sizeof(float));
  smooth<<<16, 256>>>(grid, grid, 4096);
}
