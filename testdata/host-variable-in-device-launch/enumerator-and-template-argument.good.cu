enum { FAN_OUT = 8 };
__global__ void leaf(int *seen) { seen[threadIdx.x] = 1; }
template <int Blocks> __global__ void root(int *seen) { leaf<<<Blocks, FAN_OUT>>>(seen); }
void run(int *seen) { root<1><<<1, 1>>>(seen); }
