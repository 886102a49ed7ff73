dim3 child_block(16, 16);

__global__ void refine(float *cells) { cells[threadIdx.y * 16 + threadIdx.x] = 0; }
__global__ void coarse(float *cells) { refine<<<1, child_block>>>(cells); }  // expect: host-variable-in-device-launch

void run(float *cells) { coarse<<<1, 1>>>(cells); }
