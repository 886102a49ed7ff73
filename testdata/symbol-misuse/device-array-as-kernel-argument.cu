__device__ float table[64];

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

void init() { fill<<<1, 64>>>(table); }  // expect: symbol-misuse
