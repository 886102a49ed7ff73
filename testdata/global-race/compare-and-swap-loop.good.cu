// The first plain read is only a guess, which the compare-and-swap verifies.
__device__ void atomic_max(float *address, float value) {
  int *bits = reinterpret_cast<int *>(address);
  int seen = *bits, expected;
  do {
    expected = seen;
    seen = atomicCAS(bits, expected, __float_as_int(fmaxf(value, __int_as_float(expected))));
  } while (seen != expected);
}

__global__ void maximum(const float *in, float *best) { atomic_max(best, in[blockIdx.x * blockDim.x + threadIdx.x]); }

void run(const float *in, float *best) { maximum<<<4, 64>>>(in, best); }
