namespace app {
struct Settings {
  int blocks, threads;
} settings = {2, 64};
} // namespace app

#define SPAWN(kernel, ...) kernel<<<app::settings.blocks, 64>>>(__VA_ARGS__)  // expect: host-variable-in-device-launch

template <class T> __global__ void zero(T *out) { out[blockIdx.x * 64 + threadIdx.x] = T(); }
template <class T> __global__ void parent(T *out) { SPAWN(zero<T>, out); }  // expect: host-variable-in-device-launch

void run(double *out) { parent<<<1, 1>>>(out); }
