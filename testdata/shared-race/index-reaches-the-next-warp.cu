__global__ void translate(const unsigned *keys, int *out) {
  __shared__ int slots[256];
  slots[threadIdx.x] = out[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = slots[keys[threadIdx.x] & 63]; // expect: shared-race
}

void run(const unsigned *keys, int *out) { translate<<<1, 64>>>(keys, out); }
