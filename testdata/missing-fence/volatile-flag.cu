__global__ void relay(int *data, volatile int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    *ready = 1;  // expect: missing-fence
  } else {
    while (!*ready) {}
    __threadfence();
    *out = *data;
  }
}

void run(int *data, volatile int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
