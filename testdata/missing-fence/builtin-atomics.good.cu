__global__ void relay(int *data, int *ready, int *out) {
  if (blockIdx.x == 0) {
    *data = 7;
    __nv_atomic_store_n(ready, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  } else {
    while (!__nv_atomic_load_n(ready, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE)) {}
    *out = *data;
  }
}

void run(int *data, int *ready, int *out) { relay<<<2, 1>>>(data, ready, out); }
