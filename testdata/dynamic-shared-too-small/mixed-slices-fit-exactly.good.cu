__global__ void pack(const double *in, double *out, int n) {
  extern __shared__ double wide[];
  int *ids = reinterpret_cast<int *>(wide + n);
  char *signs = reinterpret_cast<char *>(ids + n);
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    wide[i] = in[i];
    ids[i] = i;
    signs[i] = in[i] < 0 ? -1 : 1;
  }
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = wide[n - 1 - i] * ids[n - 1 - i] * signs[n - 1 - i];
}

void run(const double *in, double *out, int n) {
  pack<<<1, 128, n * (sizeof(double) + sizeof(int) + sizeof(char))>>>(in, out, n);
}
