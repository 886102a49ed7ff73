__global__ void gradient(float4 *logits, const int *targets, float *losses, int quads) {
  float4 *row = logits + (size_t)blockIdx.x * quads;
  if (threadIdx.x == 0) losses[blockIdx.x] = ((float *)row)[targets[blockIdx.x]]; // expect: global-race
  for (int i = threadIdx.x; i < quads; i += blockDim.x) row[i] = make_float4(0, 0, 0, 0);
}

__global__ void scale(float *rows, const int *targets, float *picked, int width) {
  float *row = rows + (size_t)blockIdx.x * width;
  for (int i = threadIdx.x; i < width; i += blockDim.x) row[i] *= 2;
  if (threadIdx.x == 0) picked[blockIdx.x] = row[targets[blockIdx.x]]; // expect: global-race #2
}

void run(float4 *logits, float *rows, const int *targets, float *out, int count, int width) {
  gradient<<<count, 128>>>(logits, targets, out, width);
  scale<<<count, 128>>>(rows, targets, out, width);
}
