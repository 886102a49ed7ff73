__global__ void scale_rows(const int *starts, float *values, const float *factors) {
  for (int at = starts[blockIdx.x] + threadIdx.x; at < starts[blockIdx.x + 1]; at += blockDim.x)
    values[at] *= factors[blockIdx.x];
}

void run(const int *starts, float *values, const float *factors, int rows) {
  scale_rows<<<rows, 64>>>(starts, values, factors);
}
