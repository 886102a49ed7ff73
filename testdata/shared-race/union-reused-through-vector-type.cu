union Storage {
  float4 quads[32];
  float scalars[128];
};

__global__ void regroup(const float4 *in, float *out) {
  __shared__ Storage storage;
  if (threadIdx.x < 32) storage.quads[threadIdx.x] = in[threadIdx.x];  // expect: shared-race
  out[threadIdx.x] = storage.scalars[threadIdx.x];  // expect: shared-race
}

void run(const float4 *in, float *out) { regroup<<<1, 128>>>(in, out); }
