__global__ void argmax(const float *in, int *best) {
  extern __shared__ float values[];
  int *indices = (int *)&values[blockDim.x];
  values[threadIdx.x] = in[threadIdx.x];
  indices[threadIdx.x] = threadIdx.x;  // expect: dynamic-shared-too-small
  __syncthreads();
  if (threadIdx.x == 0) {
    int at = 0;
    for (int t = 1; t < blockDim.x; ++t)
      if (values[t] > values[at]) at = t;
    *best = indices[at];
  }
}

void find_best(const float *in, int *best, int count) { argmax<<<1, count, count * sizeof(float)>>>(in, best); }  // expect: dynamic-shared-too-small
