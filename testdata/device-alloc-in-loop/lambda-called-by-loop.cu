template <class Body> __device__ void repeat(int times, Body body) {
  int done = 0;
  do body(done);  // expect: device-alloc-in-loop
  while (++done < times);
}

__global__ void sample(float *out) {
  float total = 0;
  repeat(5000, [&](int round) {
    float *point = new float[16];  // expect: device-alloc-in-loop
    point[0] = round;
    total += point[0];
  });
  out[blockIdx.x * blockDim.x + threadIdx.x] = total;
}

int main() {
  float *out;
  cudaMalloc(&out, 512 * sizeof(float));
  sample<<<4, 128>>>(out);  // expect: device-alloc-in-loop
  return cudaDeviceSynchronize();
}
