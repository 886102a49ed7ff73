// Each warp fills its own slice, and the index can't leave that.
struct Tables {
  int low[16], high[16];
};

#define FILL(slots) ((int *)(slots))[threadIdx.x] = out[threadIdx.x]; __syncwarp()

__global__ void by_field(const int *keys, int *out) {
  __shared__ Tables tables[2];
  FILL(tables);
  out[threadIdx.x] = tables[threadIdx.x / 32].high[keys[threadIdx.x]];
}

__global__ void by_remainder(const unsigned *keys, int *out) {
  __shared__ int slots[64];
  FILL(slots);
  const int *high = slots + threadIdx.x / 32 * 32 + 20;
  const unsigned digit = keys[threadIdx.x] % 10;
  out[threadIdx.x] = high[digit];
}

__global__ void by_shift(const unsigned *keys, int *out) {
  __shared__ int slots[64];
  FILL(slots);
  out[threadIdx.x] = slots[threadIdx.x / 32 * 32 + 16 + (keys[threadIdx.x] >> 28)];
}

void run(const int *keys, const unsigned *bits, int *out) {
  by_field<<<1, 64>>>(keys, out);
  by_remainder<<<1, 64>>>(bits, out);
  by_shift<<<1, 64>>>(bits, out);
}
