struct Scratch {
  float *values;
  __device__ explicit Scratch(int n) : values(new float[n]) {}  // expect: device-alloc-in-loop
  __device__ ~Scratch() { delete[] values; }
};

__global__ void integrate(float *state, int steps) {
  for (int step = 0; step < steps; ++step) {  // expect: device-alloc-in-loop
    Scratch slope(4);  // expect: device-alloc-in-loop
    slope.values[0] = state[threadIdx.x];
    state[threadIdx.x] += 0.1f * slope.values[0];
  }
}

void run(float *state, int steps) { integrate<<<1, 64>>>(state, steps); }
