__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    atomicExch(ready, 1);  // expect: missing-fence
  } else {
    if (atomicAdd(ready, 0)) {
      __threadfence();
      *out = *data;
    }
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
