// The rows lack room for the halo, so the last row runs off the array.
__global__ void blur(float *out, const float *in) {
  __shared__ float rows[4][32];
  for (int i = 0; i < 3; i++) rows[threadIdx.y][threadIdx.x + i * 16] = in[threadIdx.y * 48 + threadIdx.x + i * 16]; // expect: out-of-bounds
  __syncthreads();
  out[threadIdx.y * 16 + threadIdx.x] = rows[threadIdx.y][threadIdx.x + 16];
}
void run(float *out, const float *in) { blur<<<1, dim3(16, 4)>>>(out, in); }
