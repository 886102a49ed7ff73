__global__ void k(int *out) {
  int key = out[threadIdx.x];
  unsigned peers = __match_any_sync(~0u, key);
  int leader = __ffs(peers) - 1, base = 0;
  if (threadIdx.x % 32 == leader) base = atomicAdd(&out[64], __popc(peers));
  out[128 + threadIdx.x] = __shfl_sync(peers, base, leader);
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
