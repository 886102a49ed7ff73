struct Params {
  float gain;
};

__global__ void amplify(float *x, const Params &params) { x[threadIdx.x] *= params.gain; }  // expect: host-pointer-in-kernel

void run(float *x) {
  Params params{2.0f};
  amplify<<<1, 32>>>(x, params);  // expect: host-pointer-in-kernel
  cudaDeviceSynchronize();
}
