__global__ void relay(int *data, volatile int *ready, int *out) {
  if (blockIdx.x == 0) {
    for (int round = 1; round <= 50; round++) {
      while (ready[1] != round - 1) {}
      __threadfence();
      *data = round;
      ready[0] = round;  // expect: missing-fence
    }
  } else {
    for (int round = 1; round <= 50; round++) {
      while (ready[0] != round) {}
      __threadfence();
      *out += *data;
      __threadfence();
      ready[1] = round;
    }
  }
}

void run(int *data, volatile int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
