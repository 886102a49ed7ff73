__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    asm volatile("st.relaxed.gpu.global.s32 [%0], %1;" ::"l"(ready), "r"(1) : "memory");  // expect: missing-fence
  } else {
    int seen;
    do asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(seen) : "l"(ready) : "memory");
    while (!seen);
    *out = *data;
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
