__global__ void column_sums(const float *in, float *sums, int width) {
  for (int i = threadIdx.x; i < width; i += blockDim.x) sums[i] += in[blockIdx.x * width + i]; // expect: global-race
}

void run(const float *in, float *sums, int rows, int width) { column_sums<<<rows, 128>>>(in, sums, width); }
