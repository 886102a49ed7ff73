// None of these numbers is its low 64 bits.
constexpr __int128 BIG = (__int128)1 << 64;

__global__ void k(int *d) {
  __int128 big = BIG;
  if (big == 0) d[1000] = 1;
  unsigned long long half = 1ull << 32, top = 1ull << 63;
  if ((unsigned __int128)half * half == 0) d[1001] = 1;
  if ((__int128)top < 0) d[1002] = 1;
}

int main() {
  int *d;
  cudaMalloc(&d, 256);
  k<<<1, 1>>>(d);
  return cudaDeviceSynchronize();
}
