namespace stats {
unsigned overflows;
}

__global__ void saturate(const int *in) {
  if (in[blockIdx.x * blockDim.x + threadIdx.x] > 255) atomicAdd(&stats::overflows, 1u);  // expect: host-variable-in-device-code
}
