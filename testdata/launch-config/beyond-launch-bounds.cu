template <int Threads> __global__ void __launch_bounds__(Threads) clear(float *x) { x[threadIdx.x] = 0; }

void run(float *x) { clear<128><<<1, 256>>>(x); }  // expect: launch-config
