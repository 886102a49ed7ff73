__global__ void smooth(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = i > 0 && i < n - 1 ? in[i - 1] + in[i + 1] : 0;
  __syncthreads();
  out[i] = sum / 2;
}

int main() {
  float *grid, *next;
  cudaMalloc(&grid, 4096 * sizeof(float));
  cudaMalloc(&next, 4096 * sizeof(float));
  smooth<<<16, 256>>>(grid, next, 4096);
}
