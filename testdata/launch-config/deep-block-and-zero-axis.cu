__global__ void tick() {}

void deep() { tick<<<1, dim3(1, 2, 128)>>>(); }  // expect: launch-config

void flat() { cudaLaunchKernel((void *)tick, dim3(8, 8, 0), dim3(32), nullptr, 0, nullptr); }  // expect: launch-config #2
