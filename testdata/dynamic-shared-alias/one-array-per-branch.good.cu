__global__ void reverse(void *data, bool wide) {
  extern __shared__ double doubles[];
  extern __shared__ float floats[];
  const int t = threadIdx.x, partner = blockDim.x - 1 - t;
  if (wide) doubles[t] = static_cast<double *>(data)[t];
  else floats[t] = static_cast<float *>(data)[t];
  __syncthreads();
  if (wide) static_cast<double *>(data)[t] = doubles[partner];
  else static_cast<float *>(data)[t] = floats[partner];
}

void run(void *data, bool wide) { reverse<<<1, 64, 64 * (wide ? 8 : 4)>>>(data, wide); }
