constexpr int warpsFor(int bytes) { return bytes > 4 ? 2 : 8; }

template <class T> __global__ void __launch_bounds__(32 * warpsFor(sizeof(T)), 4) fill(T *d) { d[threadIdx.x] = 1; }

void run(float *narrow, double *wide) {
  fill<<<1, 256>>>(narrow);
  fill<<<1, 256>>>(wide); // expect: launch-config
}
