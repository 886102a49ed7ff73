__global__ void twice(float *x) { x[threadIdx.x] *= 2; }  // expect: global-race

void run(float *x) { twice<<<4, 64>>>(x); }
