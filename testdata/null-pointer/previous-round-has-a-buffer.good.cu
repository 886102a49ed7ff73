__global__ void k(int *out, const int *before, int round) {
  out[threadIdx.x] = round > 0 ? before[threadIdx.x] : 0;
}
void run(int *out, int rounds) {
  const int *before = nullptr;
  for (int round = 0; round < rounds; round++, before = out, out += 64) k<<<1, 64>>>(out, before, round);
}
