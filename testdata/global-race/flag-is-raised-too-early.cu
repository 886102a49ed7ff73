__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    __threadfence();
    atomicExch(ready, 1);
    *data = 7;
  } else {
    while (atomicAdd(ready, 0) == 0) {}
    __threadfence();
    *out = *data;  // expect: global-race
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
