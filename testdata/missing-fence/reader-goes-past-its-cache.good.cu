__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    __threadfence();
    atomicExch(ready, 1);
  } else {
    while (atomicOr(ready, 0) == 0) {}
    *out = __ldcg(data);
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
