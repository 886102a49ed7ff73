// The size is unknown, so this is a note.
__global__ void first_of_rows(const float *in, float *out, int stride) {
  if (threadIdx.x == 0) out[blockIdx.x] = in[blockIdx.x * stride];  // expect: index-overflow
}

void run(const float *in, float *out, int rows, long long stride) { first_of_rows<<<rows, 32>>>(in, out, stride); }  // expect: index-overflow
