float *d_weights;

__global__ void apply(float *x) { x[threadIdx.x] *= d_weights[threadIdx.x]; }  // expect: host-variable-in-device-code

void run(float *x) {
  cudaMalloc(&d_weights, 64 * sizeof(float));
  apply<<<1, 64>>>(x);
}
