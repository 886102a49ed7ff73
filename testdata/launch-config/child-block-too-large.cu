__global__ void child(int *x) { x[threadIdx.x] = 0; }
__global__ void parent(int *x) { if (threadIdx.x == 0) child<<<1, 2 * blockDim.x>>>(x); }  // expect: launch-config

void run(int *x) { parent<<<1, 1024>>>(x); }
