__global__ void clear(int *x) { x[threadIdx.x] = 0; }

void run(int *x) { clear<<<1, 32>>>(x); }  // expect: unchecked-launch
