#define TILE 32
#define AT(row, col) tile[(row) * (TILE + 1) + (col)]

__global__ void transpose(const float *in, float *out) {
  extern __shared__ float tile[];
  AT(threadIdx.y, threadIdx.x) = in[threadIdx.y * TILE + threadIdx.x];  // expect: dynamic-shared-too-small
  __syncthreads();
  out[threadIdx.y * TILE + threadIdx.x] = AT(threadIdx.x, threadIdx.y);  // expect: dynamic-shared-too-small
}

void run(const float *in, float *out) {
  const dim3 block(TILE, TILE);
  transpose<<<1, block, block.x * block.y * sizeof(float)>>>(in, out);  // expect: dynamic-shared-too-small
}
