template <int Tile> __global__ void stage(const int *in, int *out) {
  __shared__ int tile[Tile];
  tile[threadIdx.x] = in[threadIdx.x];  // expect: out-of-bounds
  __syncthreads();
  out[threadIdx.x] = tile[0];
}

void run(const int *in, int *out) { stage<128><<<1, 256>>>(in, out); }  // expect: out-of-bounds
