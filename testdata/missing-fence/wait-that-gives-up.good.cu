__global__ void relay(int *data, volatile int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    __threadfence();
    *ready = 1;
  } else {
    int seen = 0;
    for (int tries = 0; tries < 100000 && !seen; tries++) seen = *ready;
    if (!seen) return;
    __threadfence();
    *out = *data;
  }
}

void run(int *data, volatile int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
