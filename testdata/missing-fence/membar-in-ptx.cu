__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    asm volatile("membar.cta;" ::: "memory");
    asm volatile("red.global.add.s32 [%0], 1;" ::"l"(ready) : "memory");  // expect: missing-fence
  } else {
    while (!*(volatile int *)ready) {}
    asm volatile("fence.acq_rel.gpu;" ::: "memory");
    *out = *data;
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
