struct Options {
  int fill;
};

__global__ void child(const Options *options, int *out) { out[threadIdx.x] = options->fill; }

__device__ __noinline__ void spawn(const Options &options, int *out) { child<<<1, 32>>>(&options, out); }  // expect: device-launch-local-pointer

__global__ void parent(Options options, int *out) { spawn(options, out); }  // expect: device-launch-local-pointer

void run(int *out) { parent<<<1, 1>>>(Options{3}, out); }
