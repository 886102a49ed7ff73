__global__ void k(int *out, const int *bias, int mode, int count) {
  if (mode == 2) out[threadIdx.x] += bias[threadIdx.x];
  for (int i = 0; i < count; i++) out[threadIdx.x] += bias[i];
  const int *source = nullptr;
  switch (mode) {
  case 0: source = out + 64; break;
  case 1: source = out + 128; break;
  }
  out[threadIdx.x] += source[threadIdx.x];
}
void run(int *out, int mode) { k<<<1, 64>>>(out, nullptr, mode, 0); }
