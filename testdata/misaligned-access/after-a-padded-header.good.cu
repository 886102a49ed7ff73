// The header is padded to a whole vector.
__global__ void stage(const float4 *in, float4 *out) {
  extern __shared__ float storage[];
  float4 *rows = reinterpret_cast<float4 *>(storage + 4);
  rows[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = rows[31 - threadIdx.x];
}

void run(const float4 *in, float4 *out) { stage<<<1, 32, 1024>>>(in, out); }
