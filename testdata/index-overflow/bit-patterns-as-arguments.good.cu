__global__ void count_set(const unsigned *words, int *counts, int bit, int shift) {
  atomicAdd(counts + ((words[threadIdx.x] & bit) >> shift), 1);
}

__global__ void spell_floats(float *out, int first_pattern) {
  out[threadIdx.x] = __int_as_float(first_pattern + threadIdx.x);
}

void run(const unsigned *words, int *counts, float *out) {
  int bit = 1 << 30;
  bit <<= 1;
  count_set<<<1, 64>>>(words, counts, bit, 31);
  size_t quarter = size_t(1) << 30;
  spell_floats<<<1, 64>>>(out, (int)(3 * quarter));
}
