// A mask or a remainder says how many bins there are.
__global__ void by_mask(const unsigned char *data) {
  extern __shared__ int bins[];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[data[threadIdx.x] & 127], 1);
}
__global__ void by_remainder(const unsigned *data) {
  extern __shared__ int bins[];
  bins[threadIdx.x] = 0;
  __syncthreads();
  const unsigned key = data[threadIdx.x];
  const int bin = key % 100;
  if (bin < 64) atomicAdd(bins + bin, 1);
}
__global__ void by_top_bits(const unsigned char *data) {
  extern __shared__ int bins[];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[(data[threadIdx.x] >> 2) & 127], 1);
}
void launch(const unsigned char *bytes, const unsigned *words) {
  by_mask<<<1, 64, 128 * sizeof(int)>>>(bytes);
  by_remainder<<<1, 64, 64 * sizeof(int)>>>(words);
  by_top_bits<<<1, 64, 64 * sizeof(int)>>>(bytes);
}
