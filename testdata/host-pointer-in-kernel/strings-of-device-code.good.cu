static constexpr const char *kLabel = "abc";
__host__ __device__ const char *answer(int yes) { return yes ? "yes" : "no"; }

__global__ void initials(char *out) {
  out[0] = kLabel[0];
  out[1] = answer(out[2])[0];
}

int main() {
  char *out;
  cudaMalloc(&out, 3);
  cudaMemset(out, kLabel[0] + answer(1)[0] > 0 ? 0 : -1, 3);
  initials<<<1, 1>>>(out);
}
